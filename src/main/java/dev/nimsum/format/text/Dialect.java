package dev.nimsum.format.text;

import dev.nimsum.batch.Schema;
import java.io.Serializable;
import java.util.List;

/** How the bytes of a file make rows. */
sealed interface Dialect extends Serializable {
  /** The last byte of a line: LF, or CR in a file that ends its lines with that alone. */
  byte newline();

  RowParser parser();

  /** A file of a single column has no delimiter, which is written as the newline again. */
  record Csv(byte newline, byte delimiter, int width) implements Dialect {
    @Override
    public CsvParser parser() {
      return new CsvParser(this);
    }
  }

  /** The keys are in the order of the columns of the {@link Schema}, once those are known. */
  record JsonLines(byte newline, List<String> keys) implements Dialect {
    @Override
    public JsonLineParser parser() {
      return new JsonLineParser(this);
    }
  }
}
