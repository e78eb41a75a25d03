/** Finds a protocol by its name. */
@NullMarked
package dev.nimsum.protocol.catalog;

import org.jspecify.annotations.NullMarked;
