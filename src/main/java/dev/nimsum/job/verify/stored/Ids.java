package dev.nimsum.job.verify.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Setting;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.shuffle.Texts;
import dev.nimsum.job.verify.CellText;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.PerSchema;
import java.util.function.BiConsumer;

/**
 * Ids as the keys of {@link Records}. They are compared as text, but one that is written as a plain
 * number is kept as that number, which is quicker. A missing one is a negative number.
 */
final class Ids {
  private static final long MISSING = -1;
  private static final int NUMBER_DIGITS = 18;
  private static final long NUMBER_BOUND = 1_000_000_000_000_000_000L;

  private Ids() {}

  static int place(String idColumn, Schema schema, String source) {
    return new ColumnFinder(schema, source).named(idColumn, Setting.ID_COLUMN);
  }

  /** Gives each row's record its id. */
  static BiConsumer<Batch, Records> reader(String idColumn) {
    PerSchema<Integer> places = new PerSchema<>((schema, file) -> place(idColumn, schema, file));
    return (batch, records) -> read(batch.columns().get(places.of(batch)), records);
  }

  private static void read(Column column, Records records) {
    Leaf leaf = column.leaf();
    long[] slots = leaf.values();
    boolean isFlat = column.type().isPrimitive() && leaf.maxRepetition() == 0;
    boolean holdsIntegers = isFlat && ColumnTypes.isInteger(column.type());
    boolean holdsText = isFlat && ColumnTypes.isText(column.type());
    for (int row = 0; row < records.size(); row++) {
      long slot = slots[row];
      if (holdsIntegers && leaf.isPresent(row) && slot >= 0 && slot < NUMBER_BOUND) {
        records.setKey(row, slot);
      } else if (holdsText && leaf.isPresent(row) && isBareAscii(leaf.heap(), slot)) {
        set(records, row, leaf.heap(), Leaf.offset(slot), Leaf.length(slot));
      } else {
        byte[] text = CellText.text(column, row).strip().getBytes(UTF_8);
        set(records, row, text, 0, text.length);
      }
    }
  }

  /** Whether decoding and stripping a text would leave its bytes as they are. */
  private static boolean isBareAscii(byte[] heap, long reference) {
    int from = Leaf.offset(reference);
    int to = from + Leaf.length(reference);
    int bits = 0;
    for (int at = from; at < to; at++) {
      bits |= heap[at];
    }
    return from < to && bits >= 0 && heap[from] > ' ' && heap[to - 1] > ' ';
  }

  private static void set(Records records, int row, byte[] text, int from, int length) {
    int to = from + length;
    // A table with a missing value often has its whole numbers saved as 7.0.
    int end = length > 2 && text[to - 2] == '.' && text[to - 1] == '0' ? to - 2 : to;
    long number = 0;
    int at = from;
    for (; at < end && text[at] >= '0' && text[at] <= '9'; at++) {
      number = 10 * number + (text[at] - '0');
    }
    int kept = at == end ? end - from : length;
    if (length == 0) {
      records.setKey(row, MISSING);
    } else if (at == end && kept <= NUMBER_DIGITS && (kept == 1 || text[from] != '0')) {
      records.setKey(row, number);
    } else {
      records.setKey(row, Texts.hash(text, from, kept), text, from, kept);
    }
  }

  static boolean isMissing(Records records, int record) {
    return records.key(record) < 0;
  }

  /** Makes a missing id unlike every other, by its place. */
  static void setApart(Records records, int record) {
    records.setKey(record, MISSING - 1 - records.place(record));
  }

  /** Empty if it is missing. */
  static String text(Records records, int record) {
    int text = records.keyText(record);
    Texts texts = records.keyTexts();
    return text == Texts.EMPTY && !isMissing(records, record)
        ? Long.toString(records.key(record))
        : new String(texts.heap(), texts.start(text), texts.length(text), UTF_8);
  }
}
