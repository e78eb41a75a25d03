/** From paths or a table to batches spread over tasks. */
@NullMarked
package dev.nimsum.read;

import org.jspecify.annotations.NullMarked;
