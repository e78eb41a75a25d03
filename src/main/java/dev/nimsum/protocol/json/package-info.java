/** The protocol of JSON Lines, and the JSON that is read and printed without Spark. */
@NullMarked
package dev.nimsum.protocol.json;

import org.jspecify.annotations.NullMarked;
