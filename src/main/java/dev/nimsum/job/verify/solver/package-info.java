/** Answers from a program or a class, which each task runs on its own rows. */
@NullMarked
package dev.nimsum.job.verify.solver;

import org.jspecify.annotations.NullMarked;
