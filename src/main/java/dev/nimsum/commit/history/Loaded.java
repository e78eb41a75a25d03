package dev.nimsum.commit.history;

import dev.nimsum.read.Piece;
import dev.nimsum.read.Selection;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A piece of an input whose rows are in a result.
 *
 * @param id as in {@link Piece}, as are the {@code version} and the {@code folders}
 * @param whole whether the run's selection left none of its rows out
 * @param gaps those of its rows that have been replaced by others since
 * @param until if not null, it stands for all files below a path that are no newer than this, which
 *     is all that the summaries of earlier releases tell
 */
public record Loaded(
    String id,
    String version,
    Selection folders,
    boolean whole,
    Set<Selection> gaps,
    @Nullable Long until) {
  /** Equal to the version of no piece. */
  static final String UNCERTAIN = "uncertain";

  public static Loaded of(Piece piece, boolean whole) {
    return new Loaded(piece.id(), piece.version(), piece.folders(), whole, Set.of(), null);
  }

  /** Whether it is this piece, in some version. */
  boolean isOf(Piece piece) {
    return piece.id().equals(id)
        || (until != null && piece.modifiedMillis() <= until && Request.holds(id, piece.id()));
  }

  Loaded with(String otherVersion, Collection<Selection> moreGaps) {
    Set<Selection> all = new LinkedHashSet<>(gaps);
    all.addAll(moreGaps);
    return new Loaded(id, otherVersion, folders, whole, all, until);
  }

  /** Whether none of these rows is left. */
  boolean lacks(Selection rows) {
    return rows.cells().stream().allMatch(cell -> gaps.stream().anyMatch(gap -> gap.covers(cell)));
  }
}
