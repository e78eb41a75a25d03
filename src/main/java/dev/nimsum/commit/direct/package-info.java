/** Has tasks write the data files of a table, for the table's own library to commit. */
@NullMarked
package dev.nimsum.commit.direct;

import org.jspecify.annotations.NullMarked;
