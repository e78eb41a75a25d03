package dev.nimsum.label;

import dev.nimsum.play.Label;

/** Who wins, and how soon. */
final class OutcomeColumns {
  static final ColumnSpec WINNER =
      ColumnSpec.of(CellType.TEXT, (label, cell) -> cell.word(label.winner()))
          .writtenFrom(Moves.NONE)
          .inSql("'first' if the player to move wins, else 'second'");

  static final ColumnSpec GRUNDY =
      ColumnSpec.of(CellType.NUMBER, (label, cell) -> cell.number(label.hasGrundy(), label.value()))
          .writtenFrom(Moves.NONE)
          .inSql("the Grundy value, or null if the game has none")
          .inAnswers(OutcomeColumns::grundy);

  static final ColumnSpec PLIES =
      ColumnSpec.of(CellType.NUMBER, (label, cell) -> cell.number(true, label.plies()))
          .added("the length of the game if the winner hurries and the loser delays");

  private OutcomeColumns() {}

  private static String grundy(Label label) {
    if (!label.hasGrundy()) {
      throw new ColumnSpec.NoAnswer("has no Grundy value");
    }
    return Long.toString(label.value());
  }
}
