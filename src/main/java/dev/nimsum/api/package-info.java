/**
 * nimsum from Java: {@link dev.nimsum.api.Nimsum} answers one position and needs no Spark, and
 * {@link dev.nimsum.api.Labeler} labels a {@code Dataset<Row>}.
 *
 * <p>This package and {@code dev.nimsum.spi} are the public API. Any other class may change.
 */
@NullMarked
package dev.nimsum.api;

import org.jspecify.annotations.NullMarked;
