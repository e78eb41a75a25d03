/** The CPU times of solvers, as a baseline stores them and as a later run compares with them. */
@NullMarked
package dev.nimsum.job.verify.speed;

import org.jspecify.annotations.NullMarked;
