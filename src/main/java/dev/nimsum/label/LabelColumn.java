package dev.nimsum.label;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.play.Label;
import dev.nimsum.play.LegalMove;
import dev.nimsum.solve.MoveList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that labeling adds, in their order. The jobs, the SQL functions, the Java API and
 * {@code solve} all take theirs from here, so a new column is one more entry.
 */
@SuppressWarnings("ImmutableEnumChecker") // The computations have no state.
public enum LabelColumn {
  WINNER(
      CellType.TEXT,
      Moves.NONE,
      "'first' if the player to move wins, else 'second'",
      (label, cell) -> cell.word(label.winner())),
  GRUNDY(
      CellType.NUMBER,
      Moves.NONE,
      "the Grundy value, or null if the game has none",
      (label, cell) -> cell.number(label.hasGrundy(), label.value())),
  MOVE(
      CellType.TEXT,
      Moves.ONE,
      "one winning move, or null if there is none",
      (label, cell) -> cell.firstMove(label.moves())),
  MOVE_PILE(
      CellType.NUMBER,
      Moves.ONE,
      null,
      (label, cell) -> cell.number(startsWithRemoval(label), label.moves().pile(0))),
  MOVE_TAKE(
      CellType.NUMBER,
      Moves.ONE,
      null,
      (label, cell) -> cell.number(startsWithRemoval(label), label.moves().take(0))),
  MOVES(
      CellType.TEXT_LIST,
      Moves.ALL,
      "the winning moves",
      (label, cell) -> cell.everyMove(label.game().hasMoves(), label.moves())),
  MOVES_TRUNCATED(
      CellType.FLAG, Moves.ALL, null, (label, cell) -> cell.flag(label.moves().truncated())),
  WINNING_COUNT(
      CellType.NUMBER,
      null,
      "the number of winning moves",
      (label, cell) -> cell.number(label.game().hasMoves(), label.winningCount())),
  LEGAL_COUNT(
      CellType.NUMBER,
      null,
      "the number of legal moves",
      (label, cell) -> cell.number(label.game().hasMoves(), label.legalCount())),
  LEGAL_MOVES(
      CellType.MOVE_RECORDS,
      null,
      "the legal moves, each with the piles after it and whether it wins",
      (label, cell) -> cell.legalMoves(label.game().hasMoves(), label.legalMoves().moves())),
  LEGAL_MOVES_TRUNCATED(
      CellType.FLAG,
      null,
      "whether legal_moves is cut short",
      (label, cell) -> cell.flag(label.legalMoves().truncated())),
  PLIES(
      CellType.NUMBER,
      null,
      "the length of the game if the winner hurries and the loser delays",
      (label, cell) -> cell.number(true, label.plies()));

  /** What a column holds. Each format has its own name for these. */
  public enum CellType {
    TEXT,
    NUMBER,
    FLAG,
    TEXT_LIST,
    MOVE_RECORDS
  }

  /** Takes one cell without boxing it. A cell that is not {@code present} is null. */
  public interface CellWriter {
    /** Text that has few different values. */
    void word(String word);

    void number(boolean present, long number);

    void flag(boolean flag);

    /** Null if the list is empty. */
    void firstMove(MoveList moves);

    void everyMove(boolean present, MoveList moves);

    void legalMoves(boolean present, List<LegalMove> moves);
  }

  private final String columnName = name().toLowerCase(Locale.ROOT);
  private final CellType type;

  /** The setting of {@code --moves} from which on it is written; null if {@code --add} names it. */
  private final @Nullable Moves needs;

  private final @Nullable String meaning;
  private final BiConsumer<Label, CellWriter> computation;

  LabelColumn(
      CellType type,
      @Nullable Moves needs,
      @Nullable String meaning,
      BiConsumer<Label, CellWriter> computation) {
    this.type = type;
    this.needs = needs;
    this.meaning = meaning;
    this.computation = computation;
  }

  /** The columns that a job adds when it is asked for these moves. */
  public static List<LabelColumn> with(Moves moves) {
    return with(moves, List.of());
  }

  /** The same, with those that {@code --add} names. */
  public static List<LabelColumn> with(Moves moves, List<String> added) {
    Set<LabelColumn> chosen = EnumSet.noneOf(LabelColumn.class);
    for (String name : added) {
      chosen.add(
          addable().stream()
              .filter(column -> column.columnName.equalsIgnoreCase(name.strip().replace('-', '_')))
              .findFirst()
              .orElseThrow(
                  () ->
                      new UsageException(
                          "--add %s: expected winning_count, legal_count, legal_moves or plies"
                              .formatted(Rejection.quote(name)))));
    }
    if (chosen.contains(LEGAL_MOVES)) {
      chosen.add(LEGAL_MOVES_TRUNCATED);
    }
    return Stream.of(values())
        .filter(
            column ->
                column.needs == null ? chosen.contains(column) : column.needs.compareTo(moves) <= 0)
        .toList();
  }

  /** Those that are SQL functions too. */
  public static List<LabelColumn> standalone() {
    return Stream.of(values()).filter(column -> column.meaning != null).toList();
  }

  /** The columns that only {@code --add} brings. */
  private static List<LabelColumn> addable() {
    return Stream.of(values()).filter(column -> column.needs == null).toList();
  }

  /** The most winning moves that these columns need, where {@code --max-moves} is {@code most}. */
  public static int moveLimit(List<LabelColumn> columns, int most) {
    return columns.stream().mapToInt(column -> column.needs().limit(most)).max().orElse(0);
  }

  /** Whether it follows from the value alone, with no look at the position. */
  public boolean needsOnlyValue() {
    return needs == Moves.NONE;
  }

  public String columnName() {
    return columnName;
  }

  public CellType type() {
    return type;
  }

  /** The moves that a label must be solved with to give this column. */
  public Moves needs() {
    return Objects.requireNonNullElse(needs, Moves.NONE);
  }

  /**
   * The column in a few words; null if it only adds detail to another, and so never stands alone.
   */
  public @Nullable String meaning() {
    return meaning;
  }

  public void write(Label label, CellWriter cell) {
    computation.accept(label, cell);
  }

  /**
   * The cell as a {@code String}, {@code Long}, {@code Boolean}, or list of strings or of maps, or
   * null.
   */
  public @Nullable Object of(Label label) {
    Box box = new Box();
    write(label, box);
    return box.cell;
  }

  private static boolean startsWithRemoval(Label label) {
    return label.moves().size() > 0 && label.moves().pile(0) > 0;
  }

  private static final class Box implements CellWriter {
    @Nullable Object cell;

    @Override
    public void word(String word) {
      cell = word;
    }

    @Override
    public void number(boolean present, long number) {
      cell = present ? number : null;
    }

    @Override
    public void flag(boolean flag) {
      cell = flag;
    }

    @Override
    public void firstMove(MoveList moves) {
      cell = moves.size() == 0 ? null : moves.toString(0);
    }

    @Override
    public void everyMove(boolean present, MoveList moves) {
      cell = present ? moves.toList() : null;
    }

    @Override
    public void legalMoves(boolean present, List<LegalMove> moves) {
      cell = present ? moves.stream().map(LegalMove::fields).toList() : null;
    }
  }
}
