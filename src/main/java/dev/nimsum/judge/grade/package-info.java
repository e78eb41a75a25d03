/** Compares one answer with the true one, whoever gave it. */
@NullMarked
package dev.nimsum.judge.grade;

import org.jspecify.annotations.NullMarked;
