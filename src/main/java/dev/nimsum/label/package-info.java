/**
 * Positions in, labels out, with neither Spark nor files. {@link dev.nimsum.label.Kernel} does the
 * work, and {@link dev.nimsum.label.LabelColumn} lists what can be said about a position.
 */
@NullMarked
package dev.nimsum.label;

import org.jspecify.annotations.NullMarked;
