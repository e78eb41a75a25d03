package dev.nimsum.commit.rejects;

import dev.nimsum.batch.RejectLine;
import dev.nimsum.commit.history.RejectIds;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.stored.Contents;
import dev.nimsum.read.Selection;
import dev.nimsum.read.Source;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.RejectKeys;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Finds the stored rejects that a run takes away: those that it mends, repeats or replaces. */
public final class RejectSweep {
  /**
   * What a run did with the files that it knows, by their names.
   *
   * @param opened those that it has read
   * @param shared those of them that also have rows which it left out
   * @param reused those of them from which earlier runs have taken only other rows
   * @param forgotten those whose last earlier rows it replaces
   */
  public record Sources(
      Source source,
      Set<String> opened,
      Set<String> shared,
      Set<String> reused,
      Set<String> forgotten) {}

  /**
   * What a sweep has found.
   *
   * @param gone by file, the indexes of the lines that go
   * @param settled all rejects that have left so far, and not come back
   */
  public record Swept(Map<StoredPath, BitSet> gone, RejectIds settled) {}

  private final Scope scope;
  private final Contents result;
  private final Sources sources;
  private final StoredRejects stored;
  private final Set<Map<String, String>> renewed;
  private final Set<Map<String, String>> partlyKept;
  private final Selection around;

  public RejectSweep(Scope scope, Contents result, Sources sources, StoredRejects stored) {
    this.scope = scope;
    this.result = result;
    this.sources = sources;
    this.stored = stored;
    Set<Map<String, String>> partitions = Objects.requireNonNullElse(scope.partitions(), Set.of());
    renewed = partitions.stream().map(scope::unitOf).collect(Collectors.toSet());
    partlyKept = scope.staying().stream().map(scope::unitOf).collect(Collectors.toSet());
    around =
        scope.partitions() == null ? scope.asked() : Selection.around(partitions, scope.units());
  }

  /** The {@code staged} files are this run's own rejects. */
  public Swept sweep(List<StoredPath> staged, Mending mending, RejectIds settledBefore)
      throws IOException {
    Map<StoredPath, BitSet> gone = new LinkedHashMap<>();
    RejectIds settled = settledBefore.plus(mending.mended());
    if (stored.files().isEmpty() && settled.hasNone()) {
      return new Swept(gone, settled);
    }
    LongStream.Builder ownIds = LongStream.builder();
    RejectLines.forEach(
        staged, line -> ownIds.add(line.id()).add(line.contentId()).add(line.placeId()));
    RejectIds own = RejectIds.of(ownIds.build());
    LongStream.Builder left = LongStream.builder();
    stored.forEach(
        (line, reject) -> {
          if (own.has(line.id()) || mending.takes(line) || isReplaced(reject, line.key())) {
            gone.computeIfAbsent(line.file(), first -> new BitSet()).set(line.index());
            // A copy that has lost its key is known by its place.
            left.add(line.id()).add(line.placeId());
          }
        });
    return new Swept(gone, settled.plus(RejectIds.of(left.build())).minus(own));
  }

  private boolean isReplaced(RejectLine reject, RejectKeys.@Nullable Key key) {
    if (scope.isNothing() || scope.isEverything()) {
      return scope.isEverything();
    }
    Map<String, String> cell = result.keys(RejectLines.cellsOf(reject, scope.units()));
    String raw = reject.raw();
    if (raw == null) {
      scope.cut().columns().forEach(column -> cell.putIfAbsent(column, ""));
    }
    Map<String, String> unit = scope.unitOf(cell);
    boolean isForgotten = sources.forgotten().contains(reject.source());
    if (!scope.cut().touches(cell)) {
      return false;
    } else if (unit.size() < scope.units().size()) {
      return (raw != null && sources.opened().contains(reject.source()))
          ? isReadAgain(reject.source(), raw, key)
          : isForgotten;
    }
    // Its own variant may be what is wrong with it, so it goes with the rest of its day.
    return scope.partitions() == null
        || (renewed.contains(unit) && (!partlyKept.contains(unit) || isForgotten));
  }

  /**
   * Whether this run would have rejected a broken line again, had its file still held it. A file of
   * just this run's rows may be another delivery under the same name.
   */
  private boolean isReadAgain(String file, String raw, RejectKeys.@Nullable Key key) {
    Selection noRows = around.respelled((column, value) -> "\0");
    boolean showsItsRows = !sources.source().mayBeAmong(noRows, file, raw);
    return sources.source().mayBeAmong(around, file, raw)
        && (showsItsRows
            || !sources.reused().contains(file)
            || sources.shared().contains(file)
            || (key != null && key.selection().equals(stored.keys().selection())));
  }
}
