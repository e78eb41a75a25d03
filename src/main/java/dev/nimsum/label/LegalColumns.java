package dev.nimsum.label;

/** The moves that the rules allow. */
final class LegalColumns {
  static final ColumnSpec COUNT =
      ColumnSpec.of(
              CellType.NUMBER,
              (label, cell) -> cell.number(label.game().hasMoves(), label.legalCount()))
          .added("the number of legal moves");

  static final ColumnSpec ALL =
      ColumnSpec.of(
              CellType.MOVE_RECORDS,
              (label, cell) -> cell.legalMoves(label.game().hasMoves(), label.legalMoves().moves()))
          .added("the legal moves, each with the piles after it and whether it wins");

  static final ColumnSpec TRUNCATED =
      ColumnSpec.of(CellType.FLAG, (label, cell) -> cell.flag(label.legalMoves().truncated()))
          .addedWith(ALL, "whether legal_moves is cut short");

  private LegalColumns() {}
}
