/**
 * What CSV and JSON Lines share: both are rows of UTF-8 bytes, read by a {@link
 * dev.nimsum.format.text.RowParser} and written by a {@link dev.nimsum.format.text.LineWriter}.
 */
@NullMarked
package dev.nimsum.format.text;

import org.jspecify.annotations.NullMarked;
