/**
 * Reads a catalog table. Iceberg and Delta list the files of one snapshot, and nimsum reads their
 * pages; every other table goes through Spark SQL. Users supply those libraries, so only the
 * classes that are named after one may use it, and only for a table of its kind. The writing of
 * tables shares the public classes.
 */
@NullMarked
package dev.nimsum.read.table;

import org.jspecify.annotations.NullMarked;
