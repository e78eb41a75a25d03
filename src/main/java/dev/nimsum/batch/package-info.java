/**
 * Rows in Parquet's column model: what every reader yields and every writer takes. Any Parquet type
 * passes through it unchanged, and a list of piles is a slice of one {@code long[]}.
 */
@NullMarked
package dev.nimsum.batch;

import org.jspecify.annotations.NullMarked;
