/** Talks to other people's solvers: runs them, grades their answers and shrinks their failures. */
@NullMarked
package dev.nimsum.judge;

import org.jspecify.annotations.NullMarked;
