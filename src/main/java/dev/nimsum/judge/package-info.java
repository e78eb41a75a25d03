/** Tests other people's solvers: gives them cases in batches, and finds the cases at fault. */
@NullMarked
package dev.nimsum.judge;

import org.jspecify.annotations.NullMarked;
