/** The job that labels the rows that share a key as one game. */
@NullMarked
package dev.nimsum.job.sum;

import org.jspecify.annotations.NullMarked;
