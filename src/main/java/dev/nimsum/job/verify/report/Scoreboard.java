package dev.nimsum.job.verify.report;

import dev.nimsum.job.verify.stats.Fingerprints;
import dev.nimsum.job.verify.stats.Outcomes;
import dev.nimsum.job.verify.stats.Tally;
import dev.nimsum.judge.Reach;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Judgement.Part;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.play.Grade;
import dev.nimsum.protocol.Case;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the reports need of the checked rows. Its size has a limit, whatever their number. */
public final class Scoreboard implements Serializable {
  private static final int EXTRA_IDS_KEPT = 10;

  /** So numbers are in their order, and it does not matter which task met an id. */
  private static final Comparator<String> SHORTEST_FIRST =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  private static final int BREACHES_KEPT = 10;
  private static final int FINGERPRINTS_OF_ALL_TASKS = 8_000_000;

  private final Map<String, Score> byVariant = new TreeMap<>();
  private final Map<String, SmallestExamples> smallest = new TreeMap<>();

  /**
   * Entry {@code b} is for the rows whose largest pile, or number of piles or cells, has {@code b}
   * bits.
   */
  final Score[] byLargestPile = scoresByBits();

  final Score[] byPileCount = scoresByBits();
  final Score[] byCellsInPlay = scoresByBits();
  private final Map<Verdict, Long> verdicts = new EnumMap<>(Verdict.class);
  private final Map<Grade, Long> moves = new EnumMap<>(Grade.class);
  private final Map<Part, Long> unchecked = new EnumMap<>(Part.class);
  private final long[] confusion = new long[6];
  private final Score won = new Score();
  private final Score lost = new Score();
  private final Groups groups;
  final List<String> extraIds = new ArrayList<>();

  /** Why tests are invalid. */
  final TreeSet<String> breaches = new TreeSet<>();

  public final Reach reach = new Reach();
  public final SampleScore samples = new SampleScore();
  public final Outcomes outcomes;

  private final transient @Nullable Baseline baseline;
  final Fingerprints failures;

  /** By index in the baseline, the positions for which a row has now passed. */
  final BitSet revisited = new BitSet();

  final SmallestExamples newlyBroken = new SmallestExamples();
  final SmallestExamples passedNow = new SmallestExamples();

  /** A scoreboard for one of so many {@code tasks}, which share the room that the driver has. */
  public Scoreboard(@Nullable Baseline baseline, int tasks) {
    this.baseline = baseline;
    groups = new Groups(tasks);
    outcomes = new Outcomes(tasks);
    failures = new Fingerprints(Math.min(Fingerprints.MOST, FINGERPRINTS_OF_ALL_TASKS / tasks + 1));
  }

  public void add(Case position, Judgement judgement, Supplier<String> place) {
    Verdict verdict = judgement.verdict();
    boolean wrong = verdict != null;
    byVariant.computeIfAbsent(position.variant(), variant -> new Score()).add(wrong);
    if (position.isBoards()) {
      byCellsInPlay[bits(position.size())].add(wrong);
    } else {
      byLargestPile[bits(position.size())].add(wrong);
      byPileCount[bits(position.piles().length)].add(wrong);
    }
    byOutcome(position.firstWins()).add(wrong);
    confusion[cell(position.firstWins(), judgement.saidFirst())]++;
    if (judgement.move() != null) {
      moves.merge(judgement.move(), 1L, Long::sum);
    }
    countUnchecked(judgement);
    if (verdict != null) {
      verdicts.merge(verdict, 1L, Long::sum);
      if (verdict == Verdict.INVALID_TEST) {
        // That says nothing of the position, so it is no example and has no part in a baseline.

        return;
      }
      failures.add(Fingerprints.of(position));
      smallest
          .computeIfAbsent(position.variant(), variant -> new SmallestExamples())
          .offer(position, judgement, place);
    }
    if (baseline != null) {
      long fingerprint = Fingerprints.of(position);
      int index = baseline.indexOf(fingerprint);
      if (index >= 0 && !wrong) {
        revisited.set(index);
        passedNow.offer(position, judgement, place);
      } else if (index < 0 && wrong && fingerprint <= baseline.ceiling()) {
        newlyBroken.offer(position, judgement, place);
      }
    }
  }

  /**
   * Counts all samples of an id together, by a number for the id and its position's fingerprint.
   */
  public void addId(long id, long position, Tally tally) {
    if (tally.kind() != Tally.Kind.UNGRADABLE) {
      samples.passes().add(tally);
      outcomes.add(id, position, tally.shareRight());
    }
  }

  /** Whether it needs no more of a row that passes than {@link #addRight} is told. */
  public boolean needsOnlyCounts() {
    return baseline == null;
  }

  /**
   * Counts so many rows, at least one, whose answers named the true winner and no move. Each must
   * also be {@linkplain #addRightOfSize counted by its size}.
   */
  public void addRight(String variant, int rows, int firstWins) {
    byVariant.computeIfAbsent(variant, first -> new Score()).addRight(rows);
    won.addRight(firstWins);
    lost.addRight(rows - firstWins);
    confusion[cell(true, true)] += firstWins;
    confusion[cell(false, false)] += rows - firstWins;
  }

  public void addRightOfSize(long[] piles, int from, int to) {
    // It has as many bits as the largest.
    long all = 0;
    for (int pile = from; pile < to; pile++) {
      all |= piles[pile];
    }
    byLargestPile[bits(all)].addRight(1);
    byPileCount[bits(to - from)].addRight(1);
  }

  public void countUnchecked(Judgement judgement) {
    if (!judgement.unchecked().isEmpty()) {
      judgement.unchecked().forEach(part -> unchecked.merge(part, 1L, Long::sum));
    }
  }

  public void addBreach(String breach) {
    if (breaches.add(breach) && breaches.size() > BREACHES_KEPT) {
      breaches.pollLast();
    }
  }

  /** Counts an answer that belongs to no row of the input. */
  public void addExtraId(String id) {
    verdicts.merge(Verdict.EXTRA_ID, 1L, Long::sum);
    keepExtraId(id);
  }

  private void keepExtraId(String id) {
    extraIds.add(id);
    extraIds.sort(SHORTEST_FIRST);
    if (extraIds.size() > EXTRA_IDS_KEPT) {
      extraIds.remove(EXTRA_IDS_KEPT);
    }
  }

  public void addAll(Scoreboard other) {
    other.byVariant.forEach(
        (name, score) -> byVariant.computeIfAbsent(name, variant -> new Score()).addAll(score));
    other.smallest.forEach(
        (name, found) ->
            smallest.computeIfAbsent(name, variant -> new SmallestExamples()).addAll(found));
    for (int bits = 0; bits < Long.SIZE; bits++) {
      byLargestPile[bits].addAll(other.byLargestPile[bits]);
      byPileCount[bits].addAll(other.byPileCount[bits]);
      byCellsInPlay[bits].addAll(other.byCellsInPlay[bits]);
    }
    won.addAll(other.won);
    lost.addAll(other.lost);
    groups.addAll(other.groups);
    addTo(verdicts, other.verdicts);
    addTo(moves, other.moves);
    addTo(unchecked, other.unchecked);
    Arrays.setAll(confusion, cell -> confusion[cell] + other.confusion[cell]);
    other.extraIds.forEach(this::keepExtraId);
    other.breaches.forEach(this::addBreach);
    reach.addAll(other.reach);
    samples.addAll(other.samples);
    outcomes.addAll(other.outcomes);
    failures.addAll(other.failures);
    revisited.or(other.revisited);
    newlyBroken.addAll(other.newlyBroken);
    passedNow.addAll(other.passedNow);
  }

  /** How often each verdict was given, if at all. */
  public Map<Verdict, Long> verdicts() {
    return verdicts;
  }

  /** How many moves got each grade, by its name; grades that none got are listed too. */
  public Map<String, Long> moves() {
    Map<String, Long> all = new LinkedHashMap<>();
    for (Grade grade : Grade.values()) {
      all.put(grade.code(), moves.getOrDefault(grade, 0L));
    }
    return all;
  }

  public Score total() {
    Score total = new Score();
    byVariant.values().forEach(total::addAll);
    return total;
  }

  public Map<String, Score> byVariant() {
    return byVariant;
  }

  /** How many answers gave this part in a game that has none. */
  public long unchecked(Part part) {
    return unchecked.getOrDefault(part, 0L);
  }

  public Score byOutcome(boolean firstWins) {
    return firstWins ? won : lost;
  }

  public Groups groups() {
    return groups;
  }

  /** By the true winner, and then by the one that was named. */
  public Map<String, Object> confusion() {
    Map<String, Object> matrix = new TreeMap<>();
    for (boolean firstWins : new boolean[] {true, false}) {
      matrix.put(
          firstWins ? "first" : "second",
          new TreeMap<>(
              Map.of(
                  "first",
                  count(firstWins, true),
                  "second",
                  count(firstWins, false),
                  "neither",
                  count(firstWins, null))));
    }
    return matrix;
  }

  /** Whether any answer named a winner. */
  boolean hasConfusion() {
    return count(true, null) + count(false, null) < total().checked();
  }

  /** The rows with this true winner for which this winner, or with null none, was named. */
  long count(boolean firstWins, @Nullable Boolean saidFirst) {
    return confusion[cell(firstWins, saidFirst)];
  }

  /** The smallest failures of all variants together. */
  public List<Example> smallest() {
    SmallestExamples all = new SmallestExamples();
    smallest.values().forEach(all::addAll);
    return all.examples();
  }

  List<Example> smallest(String variant) {
    return smallest.getOrDefault(variant, new SmallestExamples()).examples();
  }

  private static int cell(boolean firstWins, @Nullable Boolean saidFirst) {
    return (firstWins ? 0 : 3) + (saidFirst == null ? 2 : saidFirst ? 0 : 1);
  }

  private static int bits(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value);
  }

  private static Score[] scoresByBits() {
    return Stream.generate(Score::new).limit(Long.SIZE).toArray(Score[]::new);
  }

  private static <K> void addTo(Map<K, Long> sums, Map<K, Long> more) {
    more.forEach((key, count) -> sums.merge(key, count, Long::sum));
  }
}
