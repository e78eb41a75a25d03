package dev.nimsum.format.text;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The rows of a file that start at an offset from {@code start} up to, but not at, {@code end}. */
record Piece(TextFile file, Dialect dialect, long start, long end) implements Serializable {
  /** Stands for the end of the file, which is not known before a packed file has been read. */
  static final long ALL = Long.MAX_VALUE;

  long bytes() {
    return Math.max(0, Math.min(end, file.estimatedBytes()) - start);
  }

  boolean mayEndAt(long offset) {
    return end == ALL ? !file.isSeekable() || offset == file.length() : offset == end;
  }

  Piece from(long newStart) {
    return new Piece(file, dialect, newStart, end);
  }

  /** Cuts the rest of a file into equal pieces, with no regard to where its rows start. */
  List<Piece> cut(long largest) {
    long count = file.isSeekable() ? (bytes() + largest - 1) / largest : 1;
    List<Piece> pieces = new ArrayList<>();
    long from = start;
    for (long left = count; left > 1; left--) {
      long to = from + (file.length() - from) / left;
      pieces.add(new Piece(file, dialect, from, to));
      from = to;
    }
    pieces.add(from(from));
    return pieces;
  }
}
