/**
 * From paths to batches in tasks. {@link dev.nimsum.read.files.FileSource} lists the files, reads
 * their footers and headers, settles their columns, and deals their splits to tasks.
 */
@NullMarked
package dev.nimsum.read.files;

import org.jspecify.annotations.NullMarked;
