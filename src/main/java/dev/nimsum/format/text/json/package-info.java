/** Parses and writes JSON Lines, and finds the column type that holds all values of a key. */
@NullMarked
package dev.nimsum.format.text.json;

import org.jspecify.annotations.NullMarked;
