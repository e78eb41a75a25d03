package dev.nimsum.commit.history;

import dev.nimsum.read.Piece;
import dev.nimsum.read.Selection;
import java.util.List;

/** The rows that a run is asked to bring: those of its pieces that {@code where} selects. */
public record Request(List<Piece> pieces, Selection where, Recipe recipe) {
  Selection rowsOf(Piece piece) {
    return where.narrowedBy(piece.folders());
  }
}
