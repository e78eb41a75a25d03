package dev.nimsum.position;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.JsonText;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.notation.BoardCell;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.notation.PileText;
import dev.nimsum.notation.Piles;
import dev.nimsum.play.Game;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a batch's piles into one array, which for sound lists of integers is the column's own. */
final class PileReader {

  private enum Stored {
    /** Integers, none of them null or negative anywhere in the batch. */
    SOUND_INTEGERS,
    INTEGERS,
    TEXT,
    JSON,
    OTHER,
    COLUMNS
  }

  /** By row, where its piles are. */
  int[] from = {};

  int[] to = {};

  private final PileText text;
  private final PileBuffer buffer = new PileBuffer();
  private List<Column> columns = List.of();
  private Stored stored = Stored.COLUMNS;
  private Leaf leaf = new Column(ColumnTypes.int64("unbound")).leaf();
  private boolean namedAsOnePile;
  private boolean skipsANumber;

  /** Where the row that is being read starts in the buffer. */
  private int rowStart;

  PileReader(@Nullable Character thousands) {
    text = new PileText(thousands);
  }

  void bind(Batch batch, Roles roles) {
    int rows = batch.rows();
    if (from.length < rows) {
      from = new int[rows];
      to = new int[rows];
    }
    skipsANumber = roles.skipsANumber();
    if (roles.piles() == ColumnFinder.NONE) {
      columns = roles.pileColumns().stream().map(batch.columns()::get).toList();
      stored = Stored.COLUMNS;
      return;
    }
    Column column = batch.columns().get(roles.piles());
    columns = List.of(column);
    leaf = column.leaf();
    int lastName = batch.schema().isNested(roles.piles()) ? column.name().lastIndexOf('.') + 1 : 0;
    namedAsOnePile = ColumnChoices.namesOnePile(column.name().substring(lastName));
    if (ColumnTypes.holdsIntegers(column.type()) && leaf.maxRepetition() <= 1) {
      boolean sound =
          leaf.size() <= Piles.MAX_COUNT
              && (leaf.narrowValues() != null || isSound(0, leaf.size()));
      stored = sound ? Stored.SOUND_INTEGERS : Stored.INTEGERS;
    } else if (ColumnTypes.isJson(column.type())) {
      stored = Stored.JSON;
    } else {
      stored = ColumnTypes.isText(column.type()) ? Stored.TEXT : Stored.OTHER;
    }
    if (areRead()) {
      leaf.copyStarts(0, rows, from);
      leaf.copyStarts(1, rows, to);
    }
  }

  /** Whether every row has its piles without a call of {@link #read}. */
  boolean areRead() {
    return stored == Stored.SOUND_INTEGERS;
  }

  long[] piles() {
    return areRead() ? leaf.values() : buffer.piles();
  }

  byte @Nullable [] narrowPiles() {
    return areRead() ? leaf.narrowValues() : null;
  }

  /** Forgets the rows that were {@linkplain #read read}. */
  void clear() {
    buffer.clear();
  }

  void read(Game game, int row) {
    rowStart = buffer.size();
    switch (stored) {
      case TEXT -> readText(row, game);
      case JSON -> readJson(row, game);
      case COLUMNS -> readColumns(row, game);
      case INTEGERS -> readIntegers(row);
      default -> readCell(columns.get(0), row);
    }
    Piles.checkCount(count());
    from[row] = rowStart;
    to[row] = buffer.size();
  }

  /** The piles so far of the row that is being read. */
  private int count() {
    return buffer.size() - rowStart;
  }

  private void readIntegers(int row) {
    int first = leaf.start(row);
    int length = leaf.start(row + 1) - first;
    if (isSound(first, first + length)) {
      System.arraycopy(leaf.values(), first, buffer.reserve(length), rowStart, length);
      buffer.resize(rowStart + length);
    } else {
      readCell(columns.get(0), row);
    }
  }

  private boolean isSound(int first, int end) {
    if (first == end || !leaf.allPresent(first, end)) {
      return false;
    }
    long[] values = leaf.values();
    long signs = 0;
    for (int i = first; i < end; i++) {
      signs |= values[i];
    }
    return signs >= 0;
  }

  private void readText(int row, Game game) {
    if (!leaf.isPresent(row)) {
      throw Piles.missingPosition();
    }
    int start = Leaf.offset(leaf.values()[row]);
    parse(leaf.heap(), start, start + Leaf.length(leaf.values()[row]), game);
  }

  private void readJson(int row, Game game) {
    if (!(columns.get(0).get(row) instanceof JsonText json)) {
      throw Piles.missingPosition();
    }
    // JSON's own commas never group thousands.
    String cell = json.text().startsWith("[") ? json.text().replace(",", ", ") : json.unquoted();
    byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
    parse(bytes, 0, bytes.length, game);
  }

  private void parse(byte[] cell, int start, int end, Game game) {
    try {
      if (namedAsOnePile) {
        text.parseListOrNumber(cell, start, end, buffer);
      } else {
        text.parseList(cell, start, end, buffer);
      }
    } catch (Rejection rejection) {
      String spelled = new String(cell, start, end - start, StandardCharsets.UTF_8);
      throw BoardCell.explain(rejection, spelled, game.variant());
    }
  }

  private void readCell(Column column, int row) {
    Object cell = column.get(row);
    if (cell instanceof List<?> list) {
      Piles.checkCount(list.size());
      for (Object element : list) {
        if (element == null) {
          throw Piles.missingPile(count() + 1);
        }
        buffer.add(pile(element, column));
      }
    } else if (cell == null || isBlank(cell)) {
      throw Piles.missingPosition();
    } else {
      buffer.add(pile(cell, column));
    }
  }

  /**
   * Empty cells at the end are no piles. One between two piles could be a pile of 0 or no pile at
   * all, so a game in which order matters refuses it. Other games read it as 0 if that changes
   * nothing, which keeps the piles' numbers, and else skip it.
   */
  private void readColumns(int row, Game game) {
    boolean ordered = !game.form().ignoresOrder();
    if (ordered && skipsANumber) {
      throw new Rejection(
          Reason.BAD_PILE,
          Message.of(
                  "the numbers of the pile columns have a gap, and in %s each pile's place matters; add the missing column",
                  game.variant())
              .hint(", or give the order with %s", Setting.PILE_COLUMNS));
    }
    int gap = 0;
    for (int i = 0; i < columns.size(); i++) {
      long pile = pileOrNone(columns.get(i), row);
      if (pile < 0) {
        gap++;
        continue;
      }
      if (gap > 0 && (ordered || hasWord(columns.subList(i - gap, i), row))) {
        throw Piles.missingPile(count() + 1);
      }
      for (; gap > 0 && game.form().ignoresZeros(); gap--) {
        buffer.add(0);
      }
      gap = 0;
      buffer.add(pile);
    }
    if (count() == 0) {
      throw Piles.missingPosition();
    }
  }

  /** Before another pile, a word such as NA may stand for a pile of unknown size. */
  private static boolean hasWord(List<Column> gap, int row) {
    return gap.stream().anyMatch(column -> column.get(row) instanceof String s && !s.isBlank());
  }

  /** The pile in a column of single piles, or -1 for an empty cell. */
  private long pileOrNone(Column column, int row) {
    Leaf cells = column.leaf();
    if (cells.maxRepetition() == 0 && column.leaves().size() == 1 && !cells.isPresent(row)) {
      return -1;
    }
    long slot = cells.values()[row];
    if (ColumnTypes.isText(column.type())) {
      int start = Leaf.offset(slot);
      int end = start + Leaf.length(slot);
      return PileText.isBlank(cells.heap(), start, end)
          ? -1
          : text.parseOne(cells.heap(), start, end);
    }
    if (slot >= 0 && cells.maxRepetition() == 0 && ColumnTypes.isInteger(column.type())) {
      return slot;
    }
    Object cell = column.get(row);
    return cell == null || isBlank(cell) ? -1 : pile(cell, column);
  }

  /** pandas fills the short rows of a table with NaN. */
  private static boolean isBlank(Object cell) {
    return (cell instanceof Double wide && wide.isNaN())
        || (cell instanceof Float narrow && narrow.isNaN());
  }

  private long pile(Object cell, Column column) {
    if (cell instanceof Long number) {
      return Piles.ofLong(number);
    } else if (cell instanceof Double number) {
      return Piles.ofDouble(number);
    } else if (cell instanceof Float number) {
      return ExtendedType.isIn(column.type(), ExtendedType.FLOAT16::equals)
          ? Piles.ofFloat16(number)
          : Piles.ofFloat(number);
    } else if (cell instanceof BigDecimal number) {
      return Piles.ofDecimal(number);
    } else if (cell instanceof String || cell instanceof JsonText) {
      byte[] bytes = cell.toString().getBytes(StandardCharsets.UTF_8);
      return text.parseOne(bytes, 0, bytes.length);
    }
    throw new Rejection(
        Reason.BAD_PILE,
        Rejection.quote(Scalars.toText(cell)) + " is not a pile; expected a whole number");
  }
}
