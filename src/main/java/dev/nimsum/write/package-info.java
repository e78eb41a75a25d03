/**
 * From labeled batches to files, inside tasks. {@link dev.nimsum.write.schema.OutputSchema} settles
 * the columns, a {@link dev.nimsum.write.RowSink} takes each task's rows and rejects, and {@link
 * dev.nimsum.write.task.WriteJob} lets one attempt of each task count.
 */
@NullMarked
package dev.nimsum.write;

import org.jspecify.annotations.NullMarked;
