package dev.nimsum.format.text.split;

import dev.nimsum.format.text.Dialect;
import dev.nimsum.format.text.detect.FileHead;
import dev.nimsum.format.text.detect.TextFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The rows of a file that start at an offset from {@code start} up to, but not at, {@code end}. */
record FileRange(TextFile file, Dialect dialect, long start, long end) implements Serializable {
  /** Stands for the end of the file, which is not known before a packed file has been read. */
  private static final long ALL = Long.MAX_VALUE;

  static FileRange allRows(FileHead head) {
    return new FileRange(head.file(), head.dialect(), head.start(), ALL);
  }

  long bytes() {
    return Math.max(0, Math.min(end, file.estimatedBytes()) - start);
  }

  boolean mayEndAt(long offset) {
    return end == ALL ? !file.isSeekable() || offset == file.length() : offset == end;
  }

  FileRange from(long newStart) {
    return new FileRange(file, dialect, newStart, end);
  }

  /** Cuts the rest of a file into equal ranges, with no regard to where its rows start. */
  List<FileRange> cut(long largest) {
    long count = file.isSeekable() ? (bytes() + largest - 1) / largest : 1;
    List<FileRange> ranges = new ArrayList<>();
    long from = start;
    for (long left = count; left > 1; left--) {
      long to = from + (file.length() - from) / left;
      ranges.add(new FileRange(file, dialect, from, to));
      from = to;
    }
    ranges.add(from(from));
    return ranges;
  }
}
