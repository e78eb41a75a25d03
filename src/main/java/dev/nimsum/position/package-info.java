/**
 * From the cells of a row to a game and its piles: which columns hold them, and the many ways in
 * which they are written. {@link dev.nimsum.position.PositionReader} is the way in.
 */
@NullMarked
package dev.nimsum.position;

import org.jspecify.annotations.NullMarked;
