/**
 * Keeps a run from replacing its input, other people's files, or the outcome of an earlier attempt.
 */
@NullMarked
package dev.nimsum.commit.guard;

import org.jspecify.annotations.NullMarked;
