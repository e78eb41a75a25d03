/** The job that adds label columns to every row. */
@NullMarked
package dev.nimsum.job.label;

import org.jspecify.annotations.NullMarked;
