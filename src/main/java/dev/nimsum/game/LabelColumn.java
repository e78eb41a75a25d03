package dev.nimsum.game;

import java.util.List;
import java.util.Locale;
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
      CellType.FLAG, Moves.ALL, null, (label, cell) -> cell.flag(label.moves().truncated()));

  /** What a column holds. Each format has its own name for these. */
  public enum CellType {
    TEXT,
    NUMBER,
    FLAG,
    TEXT_LIST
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
  }

  private final String columnName = name().toLowerCase(Locale.ROOT);
  private final CellType type;
  private final Moves needs;
  private final @Nullable String meaning;
  private final BiConsumer<Label, CellWriter> computation;

  LabelColumn(
      CellType type,
      Moves needs,
      @Nullable String meaning,
      BiConsumer<Label, CellWriter> computation) {
    this.type = type;
    this.needs = needs;
    this.meaning = meaning;
    this.computation = computation;
  }

  /** The columns that a job adds when it is asked for these moves. */
  public static List<LabelColumn> with(Moves moves) {
    return Stream.of(values()).filter(column -> column.needs.compareTo(moves) <= 0).toList();
  }

  /** Those of them that {@code solve} shows, and that are SQL functions too. */
  public static List<LabelColumn> standalone(Moves moves) {
    return with(moves).stream().filter(column -> column.meaning != null).toList();
  }

  public String columnName() {
    return columnName;
  }

  public CellType type() {
    return type;
  }

  /** The moves that a label must be solved with to give this column. */
  public Moves needs() {
    return needs;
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

  /** The cell as a {@code String}, {@code Long}, {@code Boolean} or list of strings, or null. */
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
  }
}
