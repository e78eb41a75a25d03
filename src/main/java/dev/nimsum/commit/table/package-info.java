/** Loads staged rows into a catalog table, without ever dropping it or changing a value. */
@NullMarked
package dev.nimsum.commit.table;

import org.jspecify.annotations.NullMarked;
