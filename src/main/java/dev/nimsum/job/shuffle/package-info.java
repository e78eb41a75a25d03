/**
 * Moves small records between tasks in bounded memory, as arrays of words and packed bytes, which
 * costs far less than as objects.
 */
@NullMarked
package dev.nimsum.job.shuffle;

import org.jspecify.annotations.NullMarked;
