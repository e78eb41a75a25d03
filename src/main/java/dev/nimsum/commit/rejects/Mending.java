package dev.nimsum.commit.rejects;

import dev.nimsum.batch.RejectLine;
import dev.nimsum.batch.Scalars;
import dev.nimsum.commit.history.History;
import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.MendedLine;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.RowCounts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a run's input that are rejects of earlier runs. Each stands for the row at the place
 * that it names, so that row is added once however often it is mended, and then leaves the rejects.
 */
public final class Mending {
  private record Place(String source, long number) {}

  /** A stored reject, and how many of its cells a mended line still has. */
  private record Match(long identity, long agreements) {}

  private final History history;
  private final Map<Place, List<MendedLine>> byOrigin = new HashMap<>();
  private final Map<Place, MendedLine> byLine = new HashMap<>();
  private final Map<MendedLine, Match> matches = new HashMap<>();
  private final Set<Long> taken = new HashSet<>();
  private final Map<String, Set<Long>> done = new HashMap<>();

  /**
   * @param stored the files of the result's rejects
   * @param partitions the result's, which tell rejects apart where a file's name is used every day
   * @param skipsDone whether lines that were mended before are left out
   */
  public Mending(
      List<MendedLine> lines,
      List<StoredPath> stored,
      History history,
      List<String> partitions,
      boolean skipsDone)
      throws IOException {
    this.history = history;
    List<MendedLine> placed = lines.stream().filter(line -> line.number() > 0).toList();
    for (MendedLine line : placed) {
      byOrigin.computeIfAbsent(originOf(line), first -> new ArrayList<>()).add(line);
    }
    RejectLines.forEach(placed.isEmpty() ? List.of() : stored, line -> match(line, partitions));
    Set<List<Object>> seen = new HashSet<>();
    for (MendedLine line : placed) {
      Match match = matches.get(line);
      boolean isFirst = seen.add(List.of(originOf(line), Arrays.hashCode(line.cellHashes())));
      boolean isOpen =
          match == null
              ? !history.settled().has(line.source(), line.number())
                  && !history.reused().has(line.source(), line.number())
              : line.isRaw() || taken.add(match.identity());
      if (skipsDone && !(isFirst && isOpen)) {
        done.computeIfAbsent(line.file(), first -> new HashSet<>()).add(line.line());
      } else {
        byLine.put(new Place(line.file(), line.line()), line);
      }
    }
  }

  private static Place originOf(MendedLine line) {
    return new Place(line.source(), line.number());
  }

  private void match(RejectLines.Line stored, List<String> partitions) {
    RejectLine reject = stored.reject();
    if (reject == null) {
      return;
    }
    Map<String, @Nullable String> home = new HashMap<>();
    if (history.reused().has(reject.source(), reject.number())) {
      home.putAll(reject.cells());
      home.keySet().removeIf(name -> !partitions.contains(ColumnChoices.fold(name)));
    }
    for (MendedLine line :
        byOrigin.getOrDefault(new Place(reject.source(), reject.number()), List.of())) {
      if (reject.raw() != null && !line.isRaw()) {
        checkKeepsFolders(line, reject, partitions);
      }
      if (line.agreements(home) == home.size()) {
        matches.merge(
            line,
            new Match(stored.identity(), line.agreements(reject.cells())),
            (best, next) -> next.agreements() > best.agreements() ? next : best);
      }
    }
  }

  /** A broken line does not show its folder's values. Without them, no rerun would find its row. */
  private static void checkKeepsFolders(
      MendedLine line, RejectLine broken, List<String> partitions) {
    RejectLines.cellsOf(broken)
        .forEach(
            (column, value) -> {
              if (partitions.contains(column)
                  && !StringUtils.isEmpty(value)
                  && line.agreements(Map.of(column, value)) == 0) {
                throw new UsageException(
                    "%s, line %d: the row lacks the value of its folder. Add %s: %s to it"
                        .formatted(
                            line.file(),
                            line.line(),
                            Scalars.toJson(column),
                            Scalars.toJson(value)));
              }
            });
  }

  /** By file, the lines whose rows the result has had already. */
  public Map<String, Set<Long>> done() {
    return done;
  }

  public boolean hasLines() {
    return !byLine.isEmpty();
  }

  /** Whether a line of this run stands for a stored reject. */
  boolean takes(RejectLines.Line stored) {
    return !taken.isEmpty() && taken.contains(stored.identity());
  }

  /**
   * Revises this run's own rejects. A line that is still bad keeps its first place, and a row that
   * is read beside its mended copy is no reject.
   *
   * @param read the names of the files whose rows this run has brought
   */
  public void revise(IOSupplier<List<StoredPath>> staged, Set<String> read, RowCounts counts)
      throws IOException {
    Set<Place> beside = new HashSet<>();
    for (MendedLine line : byLine.values()) {
      if (!line.isRaw()) {
        history.settled().add(line.source(), line.number());
      }
      if (read.contains(line.source())) {
        beside.add(originOf(line));
      }
    }
    Set<Place> stillBad = new HashSet<>();
    for (StoredPath part : byLine.isEmpty() ? List.<StoredPath>of() : staged.get()) {
      ByteArrayOutputStream revised = new ByteArrayOutputStream();
      RejectLines.forEach(
          List.of(part),
          line -> {
            RejectLine reject = line.reject();
            Place place = reject == null ? null : new Place(reject.source(), reject.number());
            MendedLine mended = byLine.get(place);
            if (reject != null && beside.contains(place)) {
              stillBad.add(place);
              counts.withdrawReject(reject.reason());
            } else if (mended == null || (mended.isRaw() && !matches.containsKey(mended))) {
              line.writeTo(revised);
            } else if (!mended.isRaw()) {
              atFirstPlace(line, mended).writeTo(revised);
            }
          });
      if (revised.size() == 0) {
        part.delete();
      } else {
        part.write(revised.toByteArray());
      }
    }
    beside.removeAll(stillBad);
    for (Place place : beside) {
      MendedLine line = Objects.requireNonNull(byOrigin.get(place)).get(0);
      throw new UsageException(
          "%s, line %d is a mended copy of %s, %s, which this run reads too and does not reject. So the row could be there twice. Remove the copy"
              .formatted(line.file(), line.line(), line.source(), line.position()));
    }
  }

  /** The row stays as its bytes, so that no number is spelled anew. */
  private static RejectLines.Line atFirstPlace(RejectLines.Line line, MendedLine mended) {
    String start =
        "{\"source\":%s,\"position\":%s"
            .formatted(Scalars.toJson(mended.source()), Scalars.toJson(mended.position()));
    return new RejectLines.Line(
        line.file(),
        line.index(),
        new String(start.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1)
            + line.bytes().substring(line.bytes().indexOf(",\"reason\":\"")),
        null);
  }
}
