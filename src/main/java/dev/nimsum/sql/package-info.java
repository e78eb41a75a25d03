/**
 * The SQL functions. Only the name {@code dev.nimsum.sql.NimsumCatalog} is public API; the other
 * class is public because Spark's generated code calls it.
 */
@NullMarked
package dev.nimsum.sql;

import org.jspecify.annotations.NullMarked;
