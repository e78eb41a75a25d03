/** Builds the source files that people submit to a problem. */
@NullMarked
package dev.nimsum.judge.submission;

import org.jspecify.annotations.NullMarked;
