package dev.nimsum.label;

import dev.nimsum.play.Label;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How one {@link LabelColumn} is computed, and where users are offered it. */
final class ColumnSpec {
  /** A placeholder has no value. The message goes on from the position, as in "has no move". */
  static final class NoAnswer extends RuntimeException {
    NoAnswer(String why) {
      super(why);
    }
  }

  final @Nullable CellType type;
  final @Nullable BiConsumer<Label, CellWriter> cell;
  @Nullable Moves writtenFrom;
  boolean isAdded;
  @Nullable ColumnSpec leader;
  @Nullable String meaning;
  @Nullable Function<Label, String> answer;
  boolean isPartOfMove;

  private ColumnSpec(@Nullable CellType type, @Nullable BiConsumer<Label, CellWriter> cell) {
    this.type = type;
    this.cell = cell;
  }

  /** The computation writes one cell of that type, or throws a {@code Rejection}. */
  static ColumnSpec of(CellType type, BiConsumer<Label, CellWriter> cell) {
    return new ColumnSpec(type, cell);
  }

  /** A placeholder that is no column. */
  static ColumnSpec onlyInAnswers(Function<Label, String> answer) {
    return new ColumnSpec(null, null).inAnswers(answer);
  }

  /**
   * It is written whenever at least these moves are asked for, and its label lists them. Sums have
   * the columns of {@code NONE} too, so those get a label with a value but no position.
   */
  ColumnSpec writtenFrom(Moves moves) {
    writtenFrom = moves;
    return this;
  }

  /** It is written if the user names it. A Dataset gets it from SQL, so it is a function too. */
  ColumnSpec added(String meaning) {
    isAdded = true;
    return inSql(meaning);
  }

  /** The same, and it comes unasked with another. */
  ColumnSpec addedWith(ColumnSpec leader, String meaning) {
    this.leader = leader;
    return added(meaning);
  }

  /** It is a SQL function, which gives what these few words say. */
  ColumnSpec inSql(String meaning) {
    this.meaning = meaning;
    return this;
  }

  /** It is a placeholder. An answer has no null, so it has a computation of its own. */
  ColumnSpec inAnswers(Function<Label, String> answer) {
    this.answer = answer;
    return this;
  }

  /** In an answer it is graded as a move, and not compared with our value. */
  ColumnSpec partOfMove() {
    isPartOfMove = true;
    return this;
  }

  boolean comesWith(Moves moves, List<ColumnSpec> named) {
    return writtenFrom != null
        ? writtenFrom.compareTo(moves) <= 0
        : named.contains(this) || (leader != null && named.contains(leader));
  }
}
