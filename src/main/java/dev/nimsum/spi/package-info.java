/** The interfaces that users implement. They are public API. */
@NullMarked
package dev.nimsum.spi;

import org.jspecify.annotations.NullMarked;
