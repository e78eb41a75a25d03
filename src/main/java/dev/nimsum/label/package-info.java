/** Positions in, labels out. It knows neither Spark nor files. */
@NullMarked
package dev.nimsum.label;

import org.jspecify.annotations.NullMarked;
