package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.error.Wording;
import dev.nimsum.job.verify.CellText;
import dev.nimsum.position.ColumnFinder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The names of the columns that hold answers; null for what is not to be checked.
 *
 * @param after those that hold the position after the move
 * @param text the one in which the {@code pattern} finds the answer
 * @param threshold from which on a number in place of the winner means {@code first}
 */
public record AnswerColumns(
    @Nullable String winner,
    @Nullable String grundy,
    @Nullable String move,
    @Nullable String take,
    @Nullable String pile,
    @Nullable Integer pileBase,
    List<String> after,
    @Nullable String text,
    @Nullable AnswerPattern pattern,
    @Nullable Double threshold)
    implements Serializable {

  /** The index of the Grundy value among the {@link #places}. */
  static final int GRUNDY = 1;

  /** Those of the move, of the free text, and of the first of the columns after the move. */
  private static final int MOVE = 2;

  static final int TEXT = 5;
  private static final int AFTER = 6;

  private static final List<Setting> SETTINGS =
      List.of(
          Setting.WINNER_COLUMN,
          Setting.GRUNDY_COLUMN,
          Setting.MOVE_COLUMN,
          Setting.MOVE_TAKE_COLUMN,
          Setting.MOVE_PILE_COLUMN,
          Setting.ANSWER_COLUMN,
          Setting.AFTER_COLUMNS);

  /** A list of texts or of objects, in JSON or as Python prints it, and what stands between two. */
  private static final Pattern LIST =
      Pattern.compile("(?s)\\s*+\\[[\\[\\s]*+(?:[\"'{]|null,|None,).*]\\s*+");

  private static final Pattern BETWEEN_REPLIES =
      Pattern.compile("(?:[\"'}\\]]|null|None)(?:\\s*+,\\s*+(?:[\"'{\\[]|null|None)|\\s++[\"'])");

  public AnswerColumns {
    if (pile != null && take == null) {
      throw Refusal.BAD_SETTING.because(
          "%s needs %s", Setting.MOVE_PILE_COLUMN, Setting.MOVE_TAKE_COLUMN);
    }
    if (pile != null && (pileBase == null || pileBase < 0 || pileBase > 1)) {
      throw Refusal.BAD_SETTING.because(
          "%s needs %s 0 or %s 1: the number of the first pile",
          Setting.MOVE_PILE_COLUMN, Setting.PILE_BASE, Setting.PILE_BASE);
    }
    if (pile == null
        && pileBase != null
        && (pattern == null || !pattern.has("pile") || pileBase < 0 || pileBase > 1)) {
      throw Refusal.BAD_SETTING.because(
          "%s, 0 or 1, applies only to %s and to the group pile of %s",
          Setting.PILE_BASE, Setting.MOVE_PILE_COLUMN, Setting.ANSWER_PATTERN);
    }
    if ((text == null) != (pattern == null)) {
      throw Refusal.BAD_SETTING.because(
          "%s C and %s REGEX go together; give both",
          Setting.ANSWER_COLUMN, Setting.ANSWER_PATTERN);
    }
    if (threshold != null
        && (threshold.isNaN() || (winner == null && (pattern == null || !pattern.has("winner"))))) {
      throw Refusal.BAD_SETTING.because(
          "%s is a number, and needs %s", Setting.THRESHOLD, Setting.WINNER_COLUMN);
    }
  }

  public static AnswerColumns ofMove(String column) {
    return new AnswerColumns(null, null, column, null, null, null, List.of(), null, null, null);
  }

  public boolean isEmpty() {
    return names().stream().allMatch(Objects::isNull);
  }

  boolean hasGrundy() {
    return grundy != null || (pattern != null && pattern.has("grundy"));
  }

  /** The places of the named columns, or a {@link UsageException} that names the source. */
  public List<Integer> places(Schema schema, String source) {
    ColumnFinder finder = new ColumnFinder(schema, source);
    List<Integer> places = new ArrayList<>();
    for (String name : names()) {
      places.add(
          name == null
              ? ColumnFinder.NONE
              : finder.named(name, SETTINGS.get(Math.min(places.size(), SETTINGS.size() - 1))));
    }
    return places;
  }

  /** Reads the rows of a batch, which has the columns in these {@link #places}. */
  IntFunction<StoredAnswer> reader(Batch batch, List<Integer> places, Wording wording) {
    List<IntFunction<@Nullable String>> cells =
        places.stream().map(place -> cells(batch, place)).toList();
    BrokenObjects broken = new BrokenObjects(batch, places);
    return row -> {
      StoredAnswer unreadable = broken.in(row);
      if (unreadable != null) {
        return unreadable;
      }
      String said = cells.get(TEXT).apply(row);
      if (said != null && looksLikeReplies(said)) {
        throw Refusal.BAD_INPUT.because(
            Message.of(
                    "%s: %s holds a list, %s, of which only the last reply would be checked; give each reply a row of its own",
                    batch.origin().place(row), Setting.ANSWER_COLUMN, Rejection.quote(said))
                .hint(", or grade them all with %s", Setting.SAMPLES));
      }
      return answer(part -> cells.get(part).apply(row), wording);
    };
  }

  static boolean looksLikeReplies(String text) {
    return LIST.matcher(text).matches() && BETWEEN_REPLIES.matcher(text).find();
  }

  /** Whether the column with this index among the {@link #places} has a move to itself. */
  boolean holdsWholeMove(int part) {
    return part == MOVE || (part == AFTER && after.size() == 1);
  }

  /** The answer in some texts, which are given by their indexes among the {@link #places}. */
  StoredAnswer answer(IntFunction<@Nullable String> cells, Wording wording) {
    String said = cells.apply(TEXT);
    List<@Nullable String> found = pattern == null || said == null ? null : pattern.find(said);
    if (said != null && found == null) {
      return StoredAnswer.unreadable(
          said, Message.of("%s does not match", Setting.ANSWER_PATTERN).in(wording));
    }
    IntFunction<@Nullable String> part = found == null ? cells : found::get;
    String named = part.apply(0);
    if (threshold != null && named != null && !named.isBlank()) {
      double number = NumberUtils.toDouble(named, Double.NaN);
      if (Double.isNaN(number)) {
        return StoredAnswer.unreadable(
            named, Message.of("%s needs a number", Setting.THRESHOLD).in(wording));
      }
      named = number >= threshold ? "first" : "second";
    }
    return new StoredAnswer(
        named,
        part.apply(GRUNDY),
        after.isEmpty() ? part.apply(MOVE) : position(cells),
        !after.isEmpty(),
        part.apply(3),
        part.apply(4),
        pileBase == null ? 1 : pileBase,
        null);
  }

  /** The cells after the move as one text. */
  private String position(IntFunction<@Nullable String> cells) {
    return IntStream.range(AFTER, AFTER + after.size())
        .mapToObj(cells)
        .collect(Collectors.joining(" "));
  }

  /** All the columns that are named. */
  public List<String> given() {
    return names().stream().filter(Objects::nonNull).toList();
  }

  String describe() {
    List<String> given = given();
    return (given.size() == 1 ? "column " : "columns ") + ColumnFinder.list(given);
  }

  private List<@Nullable String> names() {
    List<@Nullable String> names =
        new ArrayList<>(Arrays.asList(winner, grundy, move, take, pile, text));
    names.addAll(after);
    return names;
  }

  private static IntFunction<@Nullable String> cells(Batch batch, int place) {
    return place == ColumnFinder.NONE ? row -> null : CellText.texts(batch.columns().get(place));
  }
}
