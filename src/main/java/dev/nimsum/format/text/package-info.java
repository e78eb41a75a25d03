/**
 * CSV, TSV and JSON Lines to batches and back. {@link dev.nimsum.format.text.TextInput} finds out
 * how each file was saved and cuts it into splits, whose readers work on UTF-8 bytes.
 */
@NullMarked
package dev.nimsum.format.text;

import org.jspecify.annotations.NullMarked;
