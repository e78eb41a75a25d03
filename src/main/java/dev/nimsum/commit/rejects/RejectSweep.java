package dev.nimsum.commit.rejects;

import dev.nimsum.batch.RejectLine;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.LineNumbers;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.mode.Contents;
import dev.nimsum.read.Selection;
import dev.nimsum.read.Source;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Finds the stored rejects that a run takes away: those that it mends, repeats or replaces. */
public final class RejectSweep {
  private final Scope scope;
  private final Contents result;
  private final Source source;
  private final Set<String> opened;
  private final Predicate<String> isForgotten;
  private final Set<Map<String, String>> renewed;
  private final Set<Map<String, String>> shared;
  private final Selection around;

  /**
   * @param opened the names of the files that the run has read
   * @param isForgotten whether the run replaces the last rows that came from a file
   */
  public RejectSweep(
      Scope scope,
      Contents result,
      Source source,
      Set<String> opened,
      Predicate<String> isForgotten) {
    this.scope = scope;
    this.result = result;
    this.source = source;
    this.opened = opened;
    this.isForgotten = isForgotten;
    Set<Map<String, String>> partitions = Objects.requireNonNullElse(scope.partitions(), Set.of());
    renewed = partitions.stream().map(scope::unitOf).collect(Collectors.toSet());
    shared = scope.staying().stream().map(scope::unitOf).collect(Collectors.toSet());
    around =
        scope.partitions() == null ? scope.asked() : Selection.around(partitions, scope.units());
  }

  /**
   * By file, the indexes of the lines that go. The history learns which rejects are settled.
   *
   * @param staged this run's own rejects
   */
  public Map<StoredPath, BitSet> sweep(
      List<StoredPath> stored, List<StoredPath> staged, Mending mending, History history)
      throws IOException {
    Map<StoredPath, BitSet> gone = new LinkedHashMap<>();
    if (stored.isEmpty() && history.settled().hasNone()) {
      return gone;
    }
    LongStream.Builder identities = LongStream.builder();
    LineNumbers open = new LineNumbers();
    RejectLines.forEach(
        staged,
        line -> {
          identities.add(line.identity());
          RejectLine reject = line.reject();
          if (reject != null) {
            open.add(reject.source(), reject.number());
            reopen(reject, history);
          }
        });
    long[] repeated = identities.build().sorted().toArray();
    RejectLines.forEach(
        stored,
        line -> {
          RejectLine reject = line.reject();
          boolean isRepeated = Arrays.binarySearch(repeated, line.identity()) >= 0;
          if (isRepeated || mending.takes(line) || (reject != null && isReplaced(reject))) {
            gone.computeIfAbsent(line.file(), first -> new BitSet()).set(line.index());
            if (reject != null && !open.has(reject.source(), reject.number())) {
              history.settled().add(reject.source(), reject.number());
            }
          }
        });
    return gone;
  }

  private static void reopen(RejectLine reject, History history) {
    if (history.settled().has(reject.source(), reject.number())) {
      history.settled().remove(reject.source(), reject.number());
      history.reused().add(reject.source(), reject.number());
    }
  }

  private boolean isReplaced(RejectLine reject) {
    if (scope.isNothing() || scope.isEverything()) {
      return scope.isEverything();
    }
    Map<String, String> cell = result.keys(RejectLines.cellsOf(reject));
    String raw = reject.raw();
    if (raw == null) {
      scope.cut().columns().forEach(column -> cell.putIfAbsent(column, ""));
    }
    Map<String, String> unit = scope.unitOf(cell);
    boolean isRead = opened.contains(reject.source());
    if (!scope.cut().touches(cell)) {
      return false;
    } else if (unit.size() < scope.units().size()) {
      // If its file still has such a line, this run has rejected it again.
      return raw != null && isRead
          ? source.mayBeAmong(around, reject.source(), raw)
          : isForgotten.test(reject.source());
    }
    // Its own variant may be what is wrong with it, so it goes with the rest of its day.
    return scope.partitions() == null
        || (renewed.contains(unit)
            && (!shared.contains(unit) || isForgotten.test(reject.source())));
  }
}
