/**
 * Grundy tables, the proofs of their periods, and the memory that they share. Nothing here knows of
 * variants or moves.
 */
@NullMarked
package dev.nimsum.theory;

import org.jspecify.annotations.NullMarked;
