/**
 * What a problem's statement promises beyond its ranges, such as a sorted set. {@link
 * dev.nimsum.sample.require.Requirements} is the way in.
 */
@NullMarked
package dev.nimsum.sample.require;

import org.jspecify.annotations.NullMarked;
