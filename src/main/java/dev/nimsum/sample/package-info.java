/** Makes positions. A row is a function of the request and its id alone. No Spark. */
@NullMarked
package dev.nimsum.sample;

import org.jspecify.annotations.NullMarked;
