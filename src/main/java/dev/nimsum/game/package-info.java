/**
 * What a game is: its options, its value and its moves. The games themselves are in {@code rules},
 * and {@code catalog} finds them by name.
 */
@NullMarked
package dev.nimsum.game;

import org.jspecify.annotations.NullMarked;
