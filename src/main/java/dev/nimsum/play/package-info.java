/** A game that can be asked about, and all that follows from its options and values. */
@NullMarked
package dev.nimsum.play;

import org.jspecify.annotations.NullMarked;
