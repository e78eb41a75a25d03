package dev.nimsum.job.verify.report;

import dev.nimsum.format.judge.Case;
import dev.nimsum.game.Grade;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the reports need of the checked rows. Its size does not grow with their number. */
public final class Scoreboard implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int EXTRA_IDS_KEPT = 10;
  private static final int FINGERPRINTS_OF_ALL_TASKS = 8_000_000;

  private final Map<String, Score> byVariant = new TreeMap<>();
  private final Map<String, Smallest> smallest = new TreeMap<>();
  private final Score[] byLargestPile = scores();
  private final Score[] byPileCount = scores();
  private final long[] verdicts = new long[Verdict.values().length];
  private final long[] moves = new long[Grade.values().length];
  private final long[] unchecked = new long[Judgement.Part.values().length];
  private final long[] confusion = new long[6];
  private final List<String> extraIds = new ArrayList<>();

  private final transient @Nullable Baseline baseline;
  private final Fingerprints failures;
  private final BitSet revisited = new BitSet();
  private final Smallest newlyBroken = new Smallest();
  private final Smallest passedNow = new Smallest();

  /** A tally for one of so many {@code tasks}, which share the room that the driver has. */
  public Scoreboard(@Nullable Baseline baseline, int tasks) {
    this.baseline = baseline;
    failures = new Fingerprints(Math.min(Fingerprints.MOST, FINGERPRINTS_OF_ALL_TASKS / tasks + 1));
  }

  @SuppressWarnings("EnumOrdinal") // Only an index, within one run.
  public void add(Case position, Judgement judgement, Supplier<String> place) {
    Verdict verdict = judgement.verdict();
    boolean wrong = verdict != null;
    byVariant.computeIfAbsent(position.variant(), variant -> new Score()).add(wrong);
    byLargestPile[bits(position.largestPile())].add(wrong);
    byPileCount[bits(position.piles().length)].add(wrong);
    confusion[cell(position.firstWins(), judgement.saidFirst())]++;
    if (judgement.move() != null) {
      moves[judgement.move().ordinal()]++;
    }
    judgement.unchecked().forEach(part -> unchecked[part.ordinal()]++);
    if (verdict != null) {
      verdicts[verdict.ordinal()]++;
      failures.add(Fingerprints.of(position));
      smallest
          .computeIfAbsent(position.variant(), variant -> new Smallest())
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

  /** Counts an answer that belongs to no row of the input. */
  @SuppressWarnings("EnumOrdinal")
  public void addExtraId(String id) {
    verdicts[Verdict.EXTRA_ID.ordinal()]++;
    if (extraIds.size() < EXTRA_IDS_KEPT) {
      extraIds.add(id);
    }
  }

  public void addAll(Scoreboard other) {
    other.byVariant.forEach(
        (name, score) -> byVariant.computeIfAbsent(name, variant -> new Score()).addAll(score));
    other.smallest.forEach(
        (name, found) -> smallest.computeIfAbsent(name, variant -> new Smallest()).addAll(found));
    for (int bits = 0; bits < Long.SIZE; bits++) {
      byLargestPile[bits].addAll(other.byLargestPile[bits]);
      byPileCount[bits].addAll(other.byPileCount[bits]);
    }
    addTo(verdicts, other.verdicts);
    addTo(moves, other.moves);
    addTo(unchecked, other.unchecked);
    addTo(confusion, other.confusion);
    other.extraIds.stream().limit(EXTRA_IDS_KEPT - extraIds.size()).forEach(extraIds::add);
    failures.addAll(other.failures);
    revisited.or(other.revisited);
    newlyBroken.addAll(other.newlyBroken);
    passedNow.addAll(other.passedNow);
  }

  public Score total() {
    Score total = new Score();
    byVariant.values().forEach(total::addAll);
    return total;
  }

  public Map<String, Score> byVariant() {
    return byVariant;
  }

  @SuppressWarnings("EnumOrdinal")
  public long count(Verdict verdict) {
    return verdicts[verdict.ordinal()];
  }

  @SuppressWarnings("EnumOrdinal")
  public long count(Grade grade) {
    return moves[grade.ordinal()];
  }

  /** How many answers gave this part in a game that has none. */
  @SuppressWarnings("EnumOrdinal")
  public long unchecked(Judgement.Part part) {
    return unchecked[part.ordinal()];
  }

  /** The rows with this true winner for which this winner, or with null none, was named. */
  long count(boolean firstWins, @Nullable Boolean saidFirst) {
    return confusion[cell(firstWins, saidFirst)];
  }

  /** The smallest failures of all variants together. */
  public List<Example> smallest() {
    Smallest all = new Smallest();
    smallest.values().forEach(all::addAll);
    return all.examples();
  }

  List<Example> smallest(String variant) {
    return smallest.getOrDefault(variant, new Smallest()).examples();
  }

  /** Entry {@code b} is for the rows whose largest pile has {@code b} bits. */
  List<Score> byLargestPile() {
    return List.of(byLargestPile);
  }

  /** Entry {@code b} is for the rows whose number of piles has {@code b} bits. */
  List<Score> byPileCount() {
    return List.of(byPileCount);
  }

  List<String> extraIds() {
    return extraIds;
  }

  Fingerprints failures() {
    return failures;
  }

  /** Whether a row passed whose position has this index in the baseline. */
  boolean hasRevisited(int index) {
    return revisited.get(index);
  }

  List<Example> newlyBroken() {
    return newlyBroken.examples();
  }

  List<Example> passedNow() {
    return passedNow.examples();
  }

  private static int cell(boolean firstWins, @Nullable Boolean saidFirst) {
    return (firstWins ? 0 : 3) + (saidFirst == null ? 2 : saidFirst ? 0 : 1);
  }

  private static int bits(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value);
  }

  private static Score[] scores() {
    return Stream.generate(Score::new).limit(Long.SIZE).toArray(Score[]::new);
  }

  private static void addTo(long[] sums, long[] more) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += more[i];
    }
  }
}
