/** Generated positions as the input of any job, and the job that writes them without labels. */
@NullMarked
package dev.nimsum.job.generate;

import org.jspecify.annotations.NullMarked;
