/** From the rows of Spark SQL to batches: for catalog tables, data sets and SQL functions. */
@NullMarked
package dev.nimsum.read.sql;

import org.jspecify.annotations.NullMarked;
