/**
 * The locked folder in which a run prepares a result, and the swap that puts it in place or is
 * undone.
 */
@NullMarked
package dev.nimsum.commit.workspace;

import org.jspecify.annotations.NullMarked;
