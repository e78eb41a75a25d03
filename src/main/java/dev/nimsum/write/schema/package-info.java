/** The columns of an output: where their cells come from, and which of them name folders. */
@NullMarked
package dev.nimsum.write.schema;

import org.jspecify.annotations.NullMarked;
