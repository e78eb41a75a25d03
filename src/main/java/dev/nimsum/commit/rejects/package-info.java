/** Keeps each reject once, until its row is mended or replaced. */
@NullMarked
package dev.nimsum.commit.rejects;

import org.jspecify.annotations.NullMarked;
