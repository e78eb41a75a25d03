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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads the samples in the rows of one batch. A cell holds one, or a list of them. Lists in several
 * columns go together item by item, and a cell beside them that is no list serves every sample.
 */
final class SampleCells {
  private final AnswerColumns columns;
  private final Batch batch;
  private final List<Integer> places;
  private final Wording wording;
  private final BrokenObjects broken;
  private final boolean blankIsNoSample;

  SampleCells(AnswerColumns columns, Batch batch, ListFiles lists, Wording wording) {
    this.columns = columns;
    this.batch = batch;
    blankIsNoSample = lists.has(batch);
    this.wording = wording;
    places = columns.places(batch.schema(), batch.origin().source());
    broken = new BrokenObjects(batch, places);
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
      List<Item> list = list(part, row);
      List<String> texts = texts(part, row, list);
      if (list != null && count >= 0 && list.size() != count) {
        throw Refusal.BAD_INPUT.because(
            "%s: the lists of samples have %s and %s items, so they cannot be matched; give each sample an item in every list, null if need be",
            batch.origin().place(row), count, list.size());
      }
      count = list == null ? count : list.size();
      isBlank &= list == null && texts.get(0).isBlank();
      cells.add(texts);
    }
    if (count < 0) {
      count = isBlank && blankIsNoSample ? 0 : 1;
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

  ListFiles.Vote vote() {
    int[] parts =
        IntStream.range(0, places.size())
            .filter(part -> places.get(part) != ColumnFinder.NONE)
            .toArray();
    int lists = 0;
    int others = 0;
    for (int row = 0; row < batch.rows(); row++) {
      boolean hasList = false;
      boolean isBlank = true;
      for (int part : parts) {
        hasList |= list(part, row) != null;
        isBlank = isBlank && !hasList && CellText.text(column(part), row).isBlank();
      }
      lists += hasList ? 1 : 0;
      others += hasList || isBlank ? 0 : 1;
    }
    return new ListFiles.Vote(lists, others);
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

  /** A cell's samples. Refuses free text of which the wrong part could be taken for one. */
  private List<String> texts(int part, int row, @Nullable List<Item> list) {
    boolean isFreeText = part == AnswerColumns.TEXT;
    if (list != null) {
      return list.stream().map(item -> isFreeText ? reply(row, item) : item.text()).toList();
    }
    String text = CellText.text(column(part), row);
    if (isFreeText && AnswerColumns.looksLikeReplies(text)) {
      throw Refusal.BAD_INPUT.because(
          "%s: %s holds %s, which cannot be read as one list of replies; store it whole and flat, as a JSON array or a Parquet list",
          batch.origin().place(row), Setting.ANSWER_COLUMN, Rejection.quote(text));
    }
    return List.of(text);
  }

  private String reply(int row, Item item) {
    String reply = ReplyItem.text(item);
    if (reply == null) {
      throw Refusal.BAD_INPUT.because(
          "%s: the list in %s has the item %s, which may hold a prompt or several replies; store one flat list with only the text of each reply",
          batch.origin().place(row), Setting.ANSWER_COLUMN, Rejection.quote(item.text()));
    }
    return reply;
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
