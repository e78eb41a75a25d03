/** Plays one game against a solver, line by line, and judges its moves. */
@NullMarked
package dev.nimsum.judge.match;

import org.jspecify.annotations.NullMarked;
