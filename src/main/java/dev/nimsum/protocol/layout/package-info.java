/** The protocol of a programming contest, whose input a layout describes. */
@NullMarked
package dev.nimsum.protocol.layout;

import org.jspecify.annotations.NullMarked;
