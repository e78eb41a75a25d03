/** Finds the values of positions from the rules alone, and remembers them. */
@NullMarked
package dev.nimsum.solve.search;

import org.jspecify.annotations.NullMarked;
