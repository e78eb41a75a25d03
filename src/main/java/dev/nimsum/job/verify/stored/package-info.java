/** Answers that are stored: in columns of the input, or in another data set with the same ids. */
@NullMarked
package dev.nimsum.job.verify.stored;

import org.jspecify.annotations.NullMarked;
