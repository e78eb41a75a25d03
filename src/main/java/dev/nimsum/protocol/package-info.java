/**
 * What a solver reads and prints: the {@link dev.nimsum.protocol.Protocol}, and the cases and
 * answers that pass through one.
 */
@NullMarked
package dev.nimsum.protocol;

import org.jspecify.annotations.NullMarked;
