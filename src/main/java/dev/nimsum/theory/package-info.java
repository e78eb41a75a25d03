/** Grundy tables and the proofs of their periods. Nothing here knows of names, moves or Spark. */
@NullMarked
package dev.nimsum.theory;

import org.jspecify.annotations.NullMarked;
