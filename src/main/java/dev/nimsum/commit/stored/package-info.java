/** What is asked of the rows that a folder or table holds, and how new rows are fitted to them. */
@NullMarked
package dev.nimsum.commit.stored;

import org.jspecify.annotations.NullMarked;
