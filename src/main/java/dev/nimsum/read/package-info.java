/**
 * Where a job's rows come from. A {@link dev.nimsum.read.Source} is opened to an {@link
 * dev.nimsum.read.Input}: the schemas, and an RDD of batches.
 */
@NullMarked
package dev.nimsum.read;

import org.jspecify.annotations.NullMarked;
