/** The SQL functions. Only the name {@code dev.nimsum.sql.NimsumCatalog} is public API. */
@NullMarked
package dev.nimsum.sql;

import org.jspecify.annotations.NullMarked;
