/**
 * The games, one file each. {@link dev.nimsum.game.Variants} lists them, and a {@link
 * dev.nimsum.game.Rulebook} turns a row's text into a {@link dev.nimsum.game.Game}.
 */
@NullMarked
package dev.nimsum.game;

import org.jspecify.annotations.NullMarked;
