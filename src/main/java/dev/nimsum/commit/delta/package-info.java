/** Commits data files with Delta's library. Only a Delta table loads these classes. */
@NullMarked
package dev.nimsum.commit.delta;

import org.jspecify.annotations.NullMarked;
