package dev.nimsum.label;

/** The moves that win. */
final class WinningColumns {
  static final ColumnSpec FIRST =
      ColumnSpec.of(CellType.TEXT, (label, cell) -> cell.firstMove(label.moves()))
          .writtenFrom(Moves.ONE)
          .inSql("one winning move, or null if there is none");

  static final ColumnSpec ALL =
      ColumnSpec.of(
              CellType.TEXT_LIST,
              (label, cell) -> cell.everyMove(label.game().hasMoves(), label.moves()))
          .writtenFrom(Moves.ALL)
          .inSql("the winning moves");

  static final ColumnSpec TRUNCATED =
      ColumnSpec.of(CellType.FLAG, (label, cell) -> cell.flag(label.moves().truncated()))
          .writtenFrom(Moves.ALL);

  static final ColumnSpec COUNT =
      ColumnSpec.of(
              CellType.NUMBER,
              (label, cell) -> cell.number(label.game().hasMoves(), label.winningCount()))
          .added("the number of winning moves")
          .inAnswers(label -> Long.toString(label.winningCount()));

  private WinningColumns() {}
}
