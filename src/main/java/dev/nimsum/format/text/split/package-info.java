/**
 * Cuts text files into splits that start and end between rows ({@link
 * dev.nimsum.format.text.split.TextPlanner}), and reads each split as batches.
 */
@NullMarked
package dev.nimsum.format.text.split;

import org.jspecify.annotations.NullMarked;
