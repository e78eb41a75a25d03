/**
 * What writers note in a footer beside Parquet's own types: pandas' index, Arrow's time zones,
 * Spark's intervals. Without these notes their readers would not get a column back as it was, and
 * as they describe a whole schema, they are taken apart by column and put together for the output.
 */
@NullMarked
package dev.nimsum.format.parquet.notes;

import org.jspecify.annotations.NullMarked;
