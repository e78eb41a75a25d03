/** Moves small records between tasks as packed bytes, which costs far less than as objects. */
@NullMarked
package dev.nimsum.job.shuffle;

import org.jspecify.annotations.NullMarked;
