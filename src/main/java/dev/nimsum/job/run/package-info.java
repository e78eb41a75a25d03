/**
 * What all jobs share. A {@link dev.nimsum.job.run.Pass} locks the output, runs a job's tasks,
 * counts the rows, fills in the summary and commits.
 */
@NullMarked
package dev.nimsum.job.run;

import org.jspecify.annotations.NullMarked;
