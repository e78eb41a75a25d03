package dev.nimsum.commit.history;

import dev.nimsum.read.Piece;
import dev.nimsum.read.Selection;
import java.util.List;

/**
 * The rows that a run is asked to bring: those of its pieces that {@code where} selects.
 *
 * @param roots the files, folders and globs that the user named, spelled as ids are
 */
public record Request(List<String> roots, List<Piece> pieces, Selection where, Recipe recipe) {
  Selection rowsOf(Piece piece) {
    return where.narrowedBy(piece.folders());
  }

  /** Whether it reads this input of an earlier run, or would if that were still there. */
  public boolean spans(Loaded input) {
    return roots.stream()
        .anyMatch(
            root -> holds(root, input.id()) || (input.until() != null && holds(input.id(), root)));
  }

  /** A glob is taken for all that starts as it does. */
  static boolean holds(String root, String id) {
    String start = root.replaceFirst("[*?\\[{].*", "");
    return id.equals(root) || id.startsWith(start.equals(root) ? root + "/" : start);
  }
}
