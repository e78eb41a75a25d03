/** The shell commands that a report gives for seeing a failure again. */
@NullMarked
package dev.nimsum.job.verify.repeat;

import org.jspecify.annotations.NullMarked;
