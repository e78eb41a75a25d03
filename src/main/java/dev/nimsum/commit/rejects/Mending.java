package dev.nimsum.commit.rejects;

import dev.nimsum.batch.RejectLine;
import dev.nimsum.batch.Scalars;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Recipe;
import dev.nimsum.commit.history.RejectIds;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.MendedLine;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.RejectKeys;
import dev.nimsum.write.RowCounts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.StringUtils;

/**
 * The lines of a run's input that are rejects of earlier runs. Each stands for the reject whose key
 * it has, so that row is added once however often it is mended, and then leaves the rejects.
 * Without a key that is known, a line stands for the likest reject of the same place.
 */
public final class Mending {
  /** A stored reject, and how well a mended line fits it. */
  private record Match(long id, long fit) {}

  private final History history;
  private final Recipe recipe;
  private final List<String> partitions;

  /** By the id of the place where their rows were first read. */
  private final Map<Long, List<MendedLine>> byOrigin = new HashMap<>();

  /** Those that are read, by the id of the place where they are now. */
  private final Map<Long, MendedLine> byLine = new HashMap<>();

  private final Map<MendedLine, Match> matches = new HashMap<>();
  private final Set<Long> taken = new HashSet<>();
  private final Map<String, Set<Long>> done = new HashMap<>();

  /**
   * @param partitions those of the result that a row has before it is labeled
   * @param skipsDone whether lines that were mended before are left out
   */
  public Mending(
      List<MendedLine> lines,
      StoredRejects stored,
      History history,
      Recipe recipe,
      List<String> partitions,
      boolean skipsDone)
      throws IOException {
    this.history = history;
    this.recipe = recipe;
    this.partitions = partitions;
    List<MendedLine> placed = lines.stream().filter(line -> line.number() > 0).toList();
    if (placed.isEmpty()) {
      return;
    }
    placed.forEach(
        line -> byOrigin.computeIfAbsent(originOf(line), id -> new ArrayList<>()).add(line));
    stored.forEach(this::match);
    Set<String> otherVariants = otherVariants();
    for (MendedLine line : placed) {
      RejectKeys.Key key = RejectKeys.Key.parse(line.key());
      boolean isOpen =
          (key == null || !otherVariants.contains(key.variant()))
              && (matches.containsKey(line) || !history.settled().has(idOf(line)))
              && taken.add(idOf(line));
      if (isOpen || !skipsDone) {
        byLine.put(RejectLines.placeId(line.file(), line.line()), line);
      } else {
        done.computeIfAbsent(line.file(), first -> new HashSet<>()).add(line.line());
      }
    }
    byLine.values().stream().filter(MendedLine::isRaw).forEach(line -> taken.remove(idOf(line)));
    checkSumsAreWhole(stored);
  }

  /**
   * A file that was labeled as several games has a reject for each, which is for that game's run.
   */
  private Set<String> otherVariants() {
    return history.loads().stream()
        .map(load -> load.recipe().variant())
        .filter(
            variant ->
                variant != null && recipe.variant() != null && !variant.equals(recipe.variant()))
        .map(RejectKeys::ofVariant)
        .collect(Collectors.toSet());
  }

  private static long originOf(MendedLine line) {
    return RejectLines.placeId(line.source(), line.number());
  }

  /** That of the reject that the line stands for. */
  private long idOf(MendedLine line) {
    Match match = matches.get(line);
    RejectKeys.Key key = RejectKeys.Key.parse(line.key());
    return match != null ? match.id() : key != null ? key.id() : originOf(line);
  }

  private void match(RejectLines.Line stored, RejectLine reject) {
    for (MendedLine line : byOrigin.getOrDefault(stored.placeId(), List.of())) {
      RejectKeys.Key key = RejectKeys.Key.parse(line.key());
      long agreements = line.agreements(reject.cells());
      boolean hasKey = key != null && key.id() == stored.id();
      boolean isSettled = history.settled().has(key == null ? stored.placeId() : key.id());
      // A place may have had several rejects. In doubt, only the same row but for a cell is this
      // one.
      boolean isAlike = reject.raw() == null && agreements >= reject.cells().size() - 1;
      if (hasKey || (key == null ? !isSettled || isAlike : !isSettled && isAlike)) {
        if (reject.raw() != null && !line.isRaw()) {
          checkKeepsFolders(line, reject);
        }
        matches.merge(
            line,
            new Match(stored.id(), hasKey ? Long.MAX_VALUE : agreements),
            (best, next) -> next.fit() > best.fit() ? next : best);
      }
    }
  }

  /** A broken line does not show its folder's values. Without them, no rerun would find its row. */
  private void checkKeepsFolders(MendedLine line, RejectLine broken) {
    RejectLines.cellsOf(broken)
        .forEach(
            (column, value) -> {
              if (partitions.contains(column)
                  && !StringUtils.isEmpty(value)
                  && line.agreements(Map.of(column, value)) == 0) {
                throw Refusal.RESULT_CONFLICT.because(
                    "%s, line %s: the row lacks the value of its folder. Add %s: %s to it",
                    line.file(), line.line(), Scalars.toJson(column), Scalars.toJson(value));
              }
            });
  }

  private void checkSumsAreWhole(StoredRejects stored) throws IOException {
    String sumBy = recipe.sumBy();
    if (sumBy == null) {
      return;
    }
    Set<String> mendedSums = new HashSet<>();
    Map<String, RejectLine> others = new HashMap<>();
    stored.forEach(
        (line, reject) ->
            (reject.raw() == null ? RejectLines.cellsOf(reject, List.of(sumBy)) : reject.cells())
                .forEach(
                    (column, value) -> {
                      if (ColumnChoices.fold(column).equals(sumBy) && !StringUtils.isEmpty(value)) {
                        if (takes(line)) {
                          mendedSums.add(value);
                        } else {
                          others.putIfAbsent(value, reject);
                        }
                      }
                    }));
    for (String sum : mendedSums) {
      RejectLine left = others.get(sum);
      if (left != null) {
        throw Refusal.RESULT_CONFLICT.because(
            "the sum %s also has the reject of %s, %s, so its label would be wrong. Append all rejects of a key together",
            Rejection.quote(sum), left.source(), left.position());
      }
    }
  }

  /** By file, the lines that are not for this run, or whose rows the result has had already. */
  public Map<String, Set<Long>> done() {
    return done;
  }

  public boolean hasLines() {
    return !byLine.isEmpty();
  }

  /** The rejects that this run labels, unless it rejects them again. */
  public RejectIds mended() {
    return RejectIds.of(
        byLine.values().stream()
            .filter(line -> !line.isRaw())
            .flatMapToLong(line -> LongStream.of(idOf(line), originOf(line))));
  }

  /** Whether a line of this run stands for a stored reject. */
  boolean takes(RejectLines.Line stored) {
    return !taken.isEmpty() && taken.contains(stored.id());
  }

  /**
   * Revises this run's own rejects. A line that is still bad keeps its first place and its key, and
   * a row that is read beside its mended copy is no reject.
   *
   * @param read the names of the files whose rows this run has brought
   */
  public void revise(IOSupplier<List<StoredPath>> staged, Set<String> read, RowCounts counts)
      throws IOException {
    Set<Long> beside =
        byLine.values().stream()
            .filter(line -> read.contains(line.source()))
            .map(Mending::originOf)
            .collect(Collectors.toCollection(HashSet::new));
    for (StoredPath part : byLine.isEmpty() ? List.<StoredPath>of() : staged.get()) {
      ByteArrayOutputStream revised = new ByteArrayOutputStream();
      RejectLines.forEach(
          List.of(part),
          line -> {
            MendedLine mended = byLine.get(line.placeId());
            if (line.reject() != null && beside.remove(line.placeId())) {
              counts.withdrawReject(line.reject().reason());
            } else if (mended == null || (mended.isRaw() && !matches.containsKey(mended))) {
              line.writeTo(revised);
            } else if (!mended.isRaw()) {
              revised.write(asFirstRejected(line, mended));
            }
          });
      if (revised.size() == 0) {
        part.delete();
      } else {
        part.write(revised.toByteArray());
      }
    }
    for (long place : beside) {
      MendedLine line = Objects.requireNonNull(byOrigin.get(place)).get(0);
      throw Refusal.RESULT_CONFLICT.because(
          "%s, line %s is a mended copy of %s, %s, which this run reads too and does not reject. So the row could be there twice. Remove the copy",
          line.file(), line.line(), line.source(), line.position());
    }
  }

  /** The row stays as its text, so that no number is spelled anew. */
  private byte[] asFirstRejected(RejectLines.Line line, MendedLine mended) {
    String text =
        new String(line.bytes().getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    int key = text.lastIndexOf(",\"key\":\"");
    String id = HexFormat.of().withUpperCase().toHexDigits(idOf(mended));
    return "{\"source\":%s,\"position\":%s%s,\"key\":\"%s%s\n"
        .formatted(
            Scalars.toJson(mended.source()),
            Scalars.toJson(mended.position()),
            text.substring(text.indexOf(",\"reason\":\""), key),
            id,
            text.substring(key + ",\"key\":\"".length() + id.length()))
        .getBytes(StandardCharsets.UTF_8);
  }
}
