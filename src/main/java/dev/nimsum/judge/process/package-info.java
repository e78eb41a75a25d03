/** Runs a solver as a process within limits of time and memory, and reads what it prints. */
@NullMarked
package dev.nimsum.judge.process;

import org.jspecify.annotations.NullMarked;
