/**
 * From the text of a variant and its params to a game. {@link dev.nimsum.game.catalog.Variants}
 * lists the games, and a {@link dev.nimsum.game.catalog.Rulebook} finds and remembers them.
 */
@NullMarked
package dev.nimsum.game.catalog;

import org.jspecify.annotations.NullMarked;
