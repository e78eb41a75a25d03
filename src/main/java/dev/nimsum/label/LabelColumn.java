package dev.nimsum.label;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.play.Label;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one list of what can be said about a position, in the order of the job's columns. The jobs,
 * the SQL functions, the Dataset API, {@code solve} and the placeholders of answers all come from
 * here. An entry gives the name, and its {@link ColumnSpec} all else.
 */
@SuppressWarnings("ImmutableEnumChecker") // A spec is not changed once it is listed.
public enum LabelColumn {
  WINNER(OutcomeColumns.WINNER),
  GRUNDY(OutcomeColumns.GRUNDY),
  MOVE(WinningColumns.FIRST),
  MOVE_PILE(TakeColumns.PILE),
  MOVE_TAKE(TakeColumns.STONES),
  MOVES(WinningColumns.ALL),
  MOVES_TRUNCATED(WinningColumns.TRUNCATED),
  WINNING_COUNT(WinningColumns.COUNT),
  LEGAL_COUNT(LegalColumns.COUNT),
  LEGAL_MOVES(LegalColumns.ALL),
  LEGAL_MOVES_TRUNCATED(LegalColumns.TRUNCATED),
  PLIES(OutcomeColumns.PLIES),
  LEAST_TAKE(TakeColumns.LEAST),
  AFTER(TakeColumns.AFTER),
  ANSWER(ColumnSpec.onlyInAnswers(label -> label.game().answer(label.piles())));

  private final String columnName = name().toLowerCase(Locale.ROOT);
  private final ColumnSpec spec;

  LabelColumn(ColumnSpec spec) {
    this.spec = spec;
  }

  /** The columns that a job adds when it is asked for these moves. */
  public static List<LabelColumn> with(Moves moves) {
    return with(moves, List.of(), false);
  }

  /** The same, with those that the user has named, and perhaps without the Grundy value. */
  public static List<LabelColumn> with(Moves moves, List<String> added, boolean noGrundy) {
    List<ColumnSpec> named = added.stream().map(name -> named(name).spec).toList();
    return where(spec -> spec.comesWith(moves, named) && !(noGrundy && spec.equals(GRUNDY.spec)));
  }

  private static LabelColumn named(String name) {
    for (LabelColumn column : where(spec -> spec.isAdded)) {
      if (column.columnName.equalsIgnoreCase(name.strip().replace('-', '_'))) {
        return column;
      }
    }
    List<String> names = addableNames();
    int last = names.size() - 1;
    throw Refusal.BAD_SETTING.because(
        "%s %s: expected %s or %s",
        Setting.ADD,
        Rejection.quote(name),
        String.join(", ", names.subList(0, last)),
        names.get(last));
  }

  /** The names that a user is offered to add. */
  public static List<String> addableNames() {
    return where(spec -> spec.isAdded && spec.leader == null).stream()
        .map(LabelColumn::columnName)
        .toList();
  }

  /** Those that a result may hold. */
  public static List<LabelColumn> stored() {
    return where(spec -> spec.type != null);
  }

  /** Those that are SQL functions too. */
  public static List<LabelColumn> functions() {
    return where(spec -> spec.meaning != null);
  }

  /** Those that may stand in the format of an answer, with the parts of a move last. */
  public static List<LabelColumn> placeholders() {
    return where(spec -> spec.answer != null).stream()
        .sorted(Comparator.comparing(LabelColumn::isPartOfMove))
        .toList();
  }

  private static List<LabelColumn> where(Predicate<ColumnSpec> test) {
    return Stream.of(values()).filter(column -> test.test(column.spec)).toList();
  }

  public String columnName() {
    return columnName;
  }

  /** As it stands in the format of an answer. */
  public String placeholder() {
    return "{" + columnName + "}";
  }

  /** Of one that is {@link #stored}. */
  public CellType type() {
    return Objects.requireNonNull(spec.type);
  }

  /** What one of the {@link #functions} gives, in a few words. */
  public String meaning() {
    return Objects.requireNonNull(spec.meaning);
  }

  /** Whether it tells something of one winning move, so that other values may be right too. */
  public boolean isPartOfMove() {
    return spec.isPartOfMove;
  }

  /** Whether it follows from the value alone, with no look at the position. */
  public boolean needsOnlyValue() {
    return spec.writtenFrom == Moves.NONE;
  }

  /** The winning moves that a label must list for it. */
  Moves moves() {
    return spec.writtenFrom == null ? Moves.NONE : spec.writtenFrom;
  }

  public void write(Label label, CellWriter cell) {
    Objects.requireNonNull(spec.cell).accept(label, cell);
  }

  /**
   * The cell as a {@code String}, {@code Long}, {@code Boolean}, or list of strings or of maps, or
   * null.
   */
  public @Nullable Object of(Label label) {
    BoxedCell box = new BoxedCell();
    write(label, box);
    return box.value;
  }

  /** What stands for one of the {@link #placeholders} in the right answer. */
  public String answer(Label label) {
    try {
      return Objects.requireNonNull(spec.answer).apply(label);
    } catch (ColumnSpec.NoAnswer none) {
      throw Refusal.BAD_SETTING.because(
          "%s cannot be given: %s %s %s",
          placeholder(),
          Rejection.quote(label.game().toString()),
          label.game().form().show(label.piles()),
          none.getMessage());
    }
  }
}
