/** A class for each write mode, which says what a run skips and what it replaces. */
@NullMarked
package dev.nimsum.commit.mode;

import org.jspecify.annotations.NullMarked;
