/** The two ways in which users' input can be wrong: one row, or the whole request. */
@NullMarked
package dev.nimsum.error;

import org.jspecify.annotations.NullMarked;
