/**
 * What CSV and JSON Lines share: both are rows of UTF-8 bytes, which the {@link
 * dev.nimsum.format.text.RowParser} of a file's {@link dev.nimsum.format.text.Dialect} takes apart.
 */
@NullMarked
package dev.nimsum.format.text;

import org.jspecify.annotations.NullMarked;
