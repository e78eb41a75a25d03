package dev.nimsum.format.text;

import dev.nimsum.batch.Batch;

/** How the bytes of a file make rows. */
public interface Dialect extends Batch.Syntax {
  /** The last byte of a line: LF, or CR in a file that ends its lines with that alone. */
  byte newline();

  RowParser parser();
}
