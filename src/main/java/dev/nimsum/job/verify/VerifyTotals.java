package dev.nimsum.job.verify;

import dev.nimsum.job.verify.report.Baseline;
import dev.nimsum.job.verify.report.Scoreboard;
import dev.nimsum.job.verify.report.SolverScore;
import dev.nimsum.job.verify.speed.RowDigest;
import dev.nimsum.job.verify.speed.SolverTimes;
import dev.nimsum.judge.Constraints;
import dev.nimsum.judge.Reach;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.judge.shrink.Bounds;
import dev.nimsum.judge.shrink.Counterexample;
import dev.nimsum.judge.shrink.Promises;
import dev.nimsum.judge.shrink.SeenBoards;
import dev.nimsum.play.TakeSet;
import dev.nimsum.protocol.Case;
import dev.nimsum.sample.Range;
import java.io.Serializable;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What one task found, or all of them together. */
public final class VerifyTotals implements Serializable {
  final Scoreboard scores;

  long rowsSkipped;

  /** What the output's baseline is to keep. */
  SolverTimes times = SolverTimes.NONE;

  private RowDigest given = RowDigest.EMPTY;

  /** Both by the solver's name. */
  private final Map<String, SolverScore> solvers = new HashMap<>();

  private final Map<String, Map<Verdict, Counterexample>> counterexamples = new HashMap<>();

  /** Up to two of the input's subtraction sets, which is enough to tell whether they vary. */
  private final Set<String> sets = new HashSet<>();

  private final SeenBoards boards = new SeenBoards();
  private long smallestPile = Long.MAX_VALUE;
  private long largestPile;
  private int fewestPiles = Integer.MAX_VALUE;
  private int mostPiles;
  private String rightOutput = "";
  private int mostCasesInTest;
  private long mostPilesInTest;

  public VerifyTotals(@Nullable Baseline baseline, int tasks) {
    scores = new Scoreboard(baseline, tasks);
  }

  /** Widens the limits that the input suggests for the problem. */
  void measure(Case position) {
    if (position.isBoards()) {
      boards.add(position.piles());
      return;
    }
    fewestPiles = Math.min(fewestPiles, position.piles().length);
    mostPiles = Math.max(mostPiles, position.piles().length);
    if (position.params() != null && position.takeSet() != TakeSet.NONE) {
      addSet(position.params());
    }
    for (long pile : position.piles()) {
      smallestPile = Math.min(smallestPile, pile);
      largestPile = Math.max(largestPile, pile);
    }
  }

  /** The same for a supplied test, whose cases have been measured. */
  public void measureTest(List<Case> cases) {
    mostCasesInTest = Math.max(mostCasesInTest, cases.size());
    mostPilesInTest =
        Math.max(
            mostPilesInTest, cases.stream().mapToLong(position -> position.piles().length).sum());
  }

  /** The narrowest constraints that the input keeps. */
  public Constraints extent() {
    boolean hasPiles = smallestPile <= largestPile;
    return Constraints.of(
        hasPiles ? new Range(fewestPiles, mostPiles) : null,
        hasPiles ? new Range(smallestPile, largestPile) : null,
        hasPiles && mostCasesInTest > 0 ? mostPilesInTest : null,
        mostCasesInTest > 0 ? mostCasesInTest : null);
  }

  /** The limits that the input suggests. */
  public Bounds bounds() {
    return new Bounds(
        smallestPile,
        largestPile,
        fewestPiles,
        sets.size() > 1,
        List.of(),
        List.of(),
        boards,
        Promises.NONE);
  }

  public Reach reach() {
    return scores.reach;
  }

  /** Notes cases that are meant for the solvers. */
  public void addGiven(Case[] cases) {
    given = given.plus(RowDigest.of(cases));
  }

  public RowDigest given() {
    return given;
  }

  public void keep(SolverTimes kept) {
    times = kept;
  }

  public void addRightOutput(String output) {
    rightOutput = rightOutput.isEmpty() ? output : rightOutput;
  }

  /** The start of some right answers of a solver's, which show the problem's words; or empty. */
  public String rightOutput() {
    return rightOutput;
  }

  public SolverScore scoreOf(String solver) {
    return solvers.computeIfAbsent(solver, name -> new SolverScore());
  }

  /** Keeps the solver's simplest failure with each verdict. */
  public void addFailures(String solver, Collection<Counterexample> failures) {
    for (Counterexample failure : failures) {
      counterexamples
          .computeIfAbsent(solver, name -> new EnumMap<>(Verdict.class))
          .merge(failure.verdict(), failure, BinaryOperator.minBy(Counterexample.SIMPLEST_FIRST));
    }
  }

  public Collection<Counterexample> failuresOf(String solver) {
    return counterexamples.getOrDefault(solver, Map.of()).values();
  }

  public void addScores(Scoreboard more) {
    scores.addAll(more);
  }

  void add(VerifyTotals other) {
    addScores(other.scores);
    other.solvers.forEach((solver, score) -> scoreOf(solver).addAll(score));
    other.counterexamples.forEach((solver, failures) -> addFailures(solver, failures.values()));
    other.sets.forEach(this::addSet);
    boards.addAll(other.boards);
    given = given.plus(other.given);
    rowsSkipped += other.rowsSkipped;
    addRightOutput(other.rightOutput);
    smallestPile = Math.min(smallestPile, other.smallestPile);
    largestPile = Math.max(largestPile, other.largestPile);
    fewestPiles = Math.min(fewestPiles, other.fewestPiles);
    mostPiles = Math.max(mostPiles, other.mostPiles);
    mostCasesInTest = Math.max(mostCasesInTest, other.mostCasesInTest);
    mostPilesInTest = Math.max(mostPilesInTest, other.mostPilesInTest);
  }

  private void addSet(String set) {
    if (sets.size() < 2) {
      sets.add(set);
    }
  }
}
