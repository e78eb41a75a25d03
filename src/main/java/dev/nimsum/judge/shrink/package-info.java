/** Searches for the simplest input on which a solver still fails in the same way. */
@NullMarked
package dev.nimsum.judge.shrink;

import org.jspecify.annotations.NullMarked;
