/** What a game is: its positions, and the moves from each. Nothing here knows who wins. */
@NullMarked
package dev.nimsum.rules;

import org.jspecify.annotations.NullMarked;
