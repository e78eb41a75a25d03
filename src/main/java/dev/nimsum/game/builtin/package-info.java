/** One file for each built-in game: its variant, its rules and the solver that theory gives it. */
@NullMarked
package dev.nimsum.game.builtin;

import org.jspecify.annotations.NullMarked;
