package dev.nimsum.format.parquet.read;

import dev.nimsum.batch.Leaf;
import dev.nimsum.format.parquet.encoding.PageBuffer;
import java.io.IOException;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one column chunk into a leaf, some rows at a time. Levels are decoded in blocks, since a
 * page of a few bytes can stand for hundreds of millions of them.
 */
final class ColumnChunkReader {
  private static final int BLOCK = 4096;
  private static final int SHORT_VALUE = 32;

  private final PageDecoder page;
  private final Leaf leaf;
  private final int[] listLevels;
  private final int longestRow;
  private final int budget;
  private int leftInPage;

  /** Rows that were decoded, but had no room in their batch. */
  private @Nullable Leaf held;

  private int firstHeld;

  private final byte[] repetitions;
  private final byte[] definitions;
  private int position;
  private int limit;

  /**
   * @param listLevels by repetition level, the definition level of an item in that list
   * @param budget the expanded bytes at which a batch takes no further row
   */
  ColumnChunkReader(
      PageDecoder page, RowGroup.Chunk chunk, Leaf leaf, int[] listLevels, int budget) {
    this.page = page;
    this.leaf = leaf;
    this.listLevels = listLevels;
    this.budget = budget;
    longestRow = chunk.longestRow();
    definitions = new byte[(int) Math.min(blockSize(), chunk.entries()) + PageBuffer.SLACK];
    repetitions = new byte[leaf.maxRepetition() == 0 ? 0 : definitions.length];
  }

  /** Refills the leaf with {@code wanted} whole rows, or with fewer once they use up the budget. */
  int read(int wanted) throws IOException {
    leaf.clearKeeping(page.dictionaryBytes());
    if (held != null) {
      takeHeld(held, wanted);
      if (leaf.rows() == wanted) {
        return wanted;
      }
    }
    boolean inList = leaf.maxRepetition() > 0;
    int rows = wanted;
    long bytes = leaf.expandedBytes(0, leaf.size());
    while ((inList || leaf.rows() < rows) && (position < limit || nextBlock())) {
      int at = leaf.size();
      leaf.reserve(limit - position);
      if (inList) {
        takeLists(rows);
      } else {
        leaf.extend(Math.min(limit - position, rows - leaf.rows()), true);
      }
      fill(at, leaf.size());
      bytes += expandedBytes(at, leaf.size());
      if (bytes >= budget) {
        rows = leaf.rows();
      }
      if (inList) {
        leaf.extend(Math.min(0, longestRow - leaf.size() + leaf.start(leaf.rows() - 1)), false);
      }
      if (position < limit) {
        break;
      }
    }
    if (inList && leaf.size() > 0) {
      checkLists();
    }
    return leaf.rows();
  }

  /** Short words of a dictionary are not worth measuring one by one. */
  private long expandedBytes(int from, int to) {
    int longest = page.values.longestValue();
    return longest > 0 && longest <= SHORT_VALUE
        ? (long) (to - from) * (Long.BYTES + longest)
        : leaf.expandedBytes(from, to);
  }

  /** Cuts the leaf down to so many rows, and keeps the others for the next batch. */
  void holdBack(int rows) {
    if (leaf.rows() == rows) {
      return;
    }
    Leaf rest = new Leaf(leaf.type(), leaf.maxRepetition(), leaf.maxDefinition());
    for (int row = rows; row < leaf.rows(); row++) {
      rest.addRow(leaf, row);
    }
    for (int row = firstHeld; held != null && row < held.rows(); row++) {
      rest.addRow(held, row);
    }
    leaf.truncate(rows);
    held = rest;
    firstHeld = 0;
  }

  private void takeHeld(Leaf rows, int wanted) {
    while (leaf.rows() < wanted && firstHeld < rows.rows()) {
      leaf.addRow(rows, firstHeld++);
    }
    if (firstHeld == rows.rows()) {
      held = null;
    }
  }

  boolean isExhausted() throws IOException {
    return held == null && position == limit && !nextBlock();
  }

  /** An entry can only go on with a list that both it and the entry before it are items of. */
  private void checkLists() {
    if (leaf.maxRepetition() == 1 && leaf.allPresent(0, leaf.size())) {
      return;
    }
    byte[] repeats = leaf.repetitions();
    byte[] defined = leaf.definitions();
    for (int i = 1; i < leaf.size(); i++) {
      if (repeats[i] >= listLevels.length
          || Math.min(defined[i - 1], defined[i]) < listLevels[repeats[i]]) {
        throw new ParquetDecodingException("a page adds an item to a list that is not there");
      }
    }
  }

  private void takeLists(int rows) {
    if (leaf.rows() == 0 && repetitions[position] != 0) {
      throw new ParquetDecodingException("a column starts in the middle of a list");
    }
    leaf.extend(repetitions, position, limit, rows);
  }

  /** Gives the leaf's entries {@code from..to} their levels and values. */
  private void fill(int from, int to) {
    int count = to - from;
    if (count == 0) {
      return;
    }
    if (leaf.maxRepetition() > 0) {
      System.arraycopy(repetitions, position, leaf.repetitions(), from, count);
    }
    System.arraycopy(definitions, position, leaf.definitions(), from, count);
    position += count;
    if (!leaf.allPresent(from, to)) {
      fillAroundNulls(from, to);
      return;
    }
    byte[] narrow = page.values.isNarrow() ? leaf.fillNarrow(from) : null;
    if (narrow == null) {
      page.values.read(leaf.values(), from, to);
    } else {
      page.values.read(narrow, from, to);
    }
  }

  private void fillAroundNulls(int from, int to) {
    long[] values = leaf.values();
    byte[] levels = leaf.definitions();
    int present = leaf.maxDefinition();
    int end = from;
    int highest = 0;
    for (int i = from; i < to; i++) {
      end += Leaf.isPresent(levels[i], present);
      highest = Math.max(highest, levels[i]);
    }
    if (highest > present) {
      throw new ParquetDecodingException("a page has a level that its column cannot have");
    }
    page.nulls += to - end;
    if (end > from) {
      page.values.read(values, from, end);
    }
    for (int i = to - 1; end > from; i--) {
      values[i] = values[end - 1];
      end -= Leaf.isPresent(levels[i], present);
    }
  }

  private boolean nextBlock() throws IOException {
    if (leftInPage == 0) {
      leftInPage = page.next();
    }
    if (leftInPage == 0) {
      return false;
    }
    position = 0;
    limit = Math.min(blockSize(), leftInPage);
    leftInPage -= limit;
    if (leaf.maxRepetition() > 0) {
      page.repetitions.read(repetitions, 0, limit);
    }
    if (leaf.maxDefinition() > 0) {
      page.definitions.read(definitions, 0, limit);
    }
    return true;
  }

  /** A block never takes a batch far past its budget. */
  private int blockSize() {
    return (int) Math.max(1, Math.min(BLOCK, budget / ((long) Long.BYTES + page.valueBytes())));
  }
}
