/** The rows of a result that is files: their partitions, their columns, and cutting some out. */
@NullMarked
package dev.nimsum.commit.folder;

import org.jspecify.annotations.NullMarked;
