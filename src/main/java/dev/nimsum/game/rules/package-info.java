/** The games, one file each. Nothing here reads names or params. */
@NullMarked
package dev.nimsum.game.rules;

import org.jspecify.annotations.NullMarked;
