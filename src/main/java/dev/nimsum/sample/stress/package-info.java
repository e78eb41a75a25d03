/** The tests that fill a problem's limits, and the patterns of piles that slow a solver down. */
@NullMarked
package dev.nimsum.sample.stress;

import org.jspecify.annotations.NullMarked;
