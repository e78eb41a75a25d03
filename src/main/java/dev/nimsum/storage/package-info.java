/** Paths, Hadoop settings and a fast local file system, shared by input and output. */
@NullMarked
package dev.nimsum.storage;

import org.jspecify.annotations.NullMarked;
