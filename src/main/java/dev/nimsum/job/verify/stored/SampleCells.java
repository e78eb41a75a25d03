package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.JsonText;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import dev.nimsum.job.verify.CellText;
import dev.nimsum.job.verify.stored.ListText.Item;
import dev.nimsum.job.verify.stored.ListText.Kind;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.FieldPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.parquet.schema.Type;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Reads the samples in the rows of one batch. A cell holds one, or a list of them. Lists in several
 * columns go together item by item, and a cell beside them that is no list serves every sample.
 */
final class SampleCells {
  private static final Pattern PROMPT =
      Pattern.compile(
          "[\"'](?:role[\"']\\s*+:\\s*+[\"'](?:user|system|tool)[\"']|(?:prompt|question|instruction)[\"']\\s*+:)");

  private final AnswerColumns columns;
  private final Batch batch;
  private final List<Integer> places;
  private final Wording wording;
  private final BrokenObjects broken;

  /** Null until a blank row asks. */
  private @Nullable Boolean blankIsNoSample;

  /** It is {@code amongLists} if rows have no ids, or if {@link #haveLists} says so. */
  SampleCells(AnswerColumns columns, Batch batch, boolean amongLists, Wording wording) {
    this.columns = columns;
    this.batch = batch;
    blankIsNoSample = amongLists ? true : null;
    this.wording = wording;
    places = columns.places(batch.schema(), batch.origin().source());
    broken = new BrokenObjects(batch, places);
  }

  /**
   * Whether a data set keeps its samples in lists, which a file or batch of blank cells cannot
   * tell. Each task reads only up to its first answers.
   */
  static boolean haveLists(JavaRDD<Batch> batches, AnswerColumns columns, Wording wording) {
    return batches
        .mapPartitions(task -> List.of(startsWithLists(task, columns, wording)).iterator())
        .collect()
        .contains(true);
  }

  private static boolean startsWithLists(
      Iterator<Batch> batches, AnswerColumns columns, Wording wording) {
    while (batches.hasNext()) {
      SampleCells cells = new SampleCells(columns, batches.next(), false, wording);
      if (cells.blankIsNoSample()) {
        return true;
      } else if (cells.hasAnswers()) {
        return false;
      }
    }
    return false;
  }

  /** The places of the columns that it reads, and of those that they are fields of. */
  Set<Integer> places() {
    Set<Integer> used = new HashSet<>(places);
    used.remove(ColumnFinder.NONE);
    for (String name : columns.given()) {
      FieldPath path = FieldPath.follow(name.strip(), batch.schema(), batch.origin().source());
      if (path != null) {
        used.add(path.column());
      }
    }
    return used;
  }

  List<StoredAnswer> read(int row) {
    List<List<String>> cells = new ArrayList<>();
    int count = -1;
    boolean isBlank = true;
    for (int part = 0; part < places.size(); part++) {
      if (places.get(part) == ColumnFinder.NONE) {
        cells.add(List.of());
        continue;
      }
      Column column = column(part);
      List<Item> list = list(part, row);
      refuseUnclear(part, row, list);
      if (list != null && count >= 0 && list.size() != count) {
        throw Refusal.BAD_INPUT.because(
            "%s: the lists of samples have %s and %s items, so they cannot be matched; give each sample an item in every list, null if need be",
            batch.origin().place(row), count, list.size());
      }
      count = list == null ? count : list.size();
      List<String> texts =
          list == null
              ? List.of(CellText.text(column, row))
              : list.stream().map(Item::text).toList();
      isBlank &= list == null && texts.get(0).isBlank();
      cells.add(texts);
    }
    if (count < 0) {
      count = isBlank && blankIsNoSample() ? 0 : 1;
    }
    StoredAnswer unreadable = broken.in(row);
    if (unreadable != null) {
      return Collections.nCopies(count, unreadable);
    }
    List<StoredAnswer> answers = new ArrayList<>(count);
    for (int sample = 0; sample < count; sample++) {
      int index = sample;
      answers.add(columns.answer(part -> item(cells.get(part), index), wording));
    }
    return answers;
  }

  private static @Nullable String item(List<String> cell, int index) {
    return cell.isEmpty() ? null : cell.get(cell.size() == 1 ? 0 : index);
  }

  /**
   * Where rows are samples, a blank one is a sample too, and as a move it may be right. Among lists
   * it is a list that is missing.
   */
  private boolean blankIsNoSample() {
    if (blankIsNoSample == null) {
      blankIsNoSample = parts().anyMatch(this::isMostlyLists);
    }
    return blankIsNoSample;
  }

  /** A model may say {@code []} now and then, which makes no lists of its other answers. */
  private boolean isMostlyLists(int part) {
    int lists = 0;
    int others = 0;
    for (int row = 0; row < batch.rows(); row++) {
      if (list(part, row) != null) {
        lists++;
      } else if (!isBlank(part, row)) {
        others++;
      }
    }
    return lists > 0 && lists >= others;
  }

  private boolean hasAnswers() {
    return parts()
        .anyMatch(part -> IntStream.range(0, batch.rows()).anyMatch(row -> !isBlank(part, row)));
  }

  private boolean isBlank(int part, int row) {
    return CellText.text(column(part), row).isBlank();
  }

  private IntStream parts() {
    return IntStream.range(0, places.size()).filter(part -> places.get(part) != ColumnFinder.NONE);
  }

  private Column column(int part) {
    return batch.columns().get(places.get(part));
  }

  /** Null if the cell is one sample, as the piles after a move are, or a reply that names them. */
  private @Nullable List<Item> list(int part, int row) {
    Column column = column(part);
    Type element = ColumnTypes.element(column.type());
    boolean isMove = columns.holdsWholeMove(part);
    Object cell = column.get(row);
    // Null piles after a move say that there is no move.
    if (isMove
        && cell == null
        && column.leaf().maxRepetition() == 1
        && !column.leaf().holdsBytes()) {
      return null;
    }
    List<Item> items = cell == null && element != null ? List.of() : itemsIn(cell);
    if (items == null) {
      return null;
    }
    long numbers = items.stream().filter(item -> item.kind() == Kind.NUMBER).count();
    boolean isOne =
        isMove ? numbers == items.size() : part == AnswerColumns.TEXT && element == null;
    return isOne && numbers > 0 ? null : items;
  }

  /** Refuses free text of which the wrong part could be taken for a sample. */
  private void refuseUnclear(int part, int row, @Nullable List<Item> list) {
    if (part != AnswerColumns.TEXT) {
      return;
    }
    List<String> unquoted =
        list == null
            ? List.of(CellText.text(column(part), row))
            : list.stream().filter(item -> item.kind() == Kind.NESTED).map(Item::text).toList();
    for (String text : unquoted) {
      if (list != null && PROMPT.matcher(text).find()) {
        throw Refusal.BAD_INPUT.because(
            "%s: %s holds a conversation, whose prompts would be graded as samples; store only the model's replies there",
            batch.origin().place(row), Setting.ANSWER_COLUMN);
      }
      if (AnswerColumns.looksLikeReplies(text)) {
        throw Refusal.BAD_INPUT.because(
            "%s: %s holds %s, which cannot be read as one list of replies; store it whole and flat, as a JSON array or a Parquet list",
            batch.origin().place(row), Setting.ANSWER_COLUMN, Rejection.quote(text));
      }
    }
  }

  private static @Nullable List<Item> itemsIn(@Nullable Object cell) {
    if (cell instanceof List<?> values) {
      return values.stream().map(SampleCells::itemOf).toList();
    }
    boolean isText = cell instanceof String || cell instanceof JsonText;
    return isText ? ListText.parse(CellText.of(cell)) : null;
  }

  private static Item itemOf(@Nullable Object value) {
    boolean isNested = value instanceof List<?> || value instanceof Map<?, ?>;
    Kind kind = isNested ? Kind.NESTED : value instanceof Number ? Kind.NUMBER : Kind.TEXT;
    return new Item(kind, CellText.of(value));
  }
}
