package dev.nimsum.job.verify;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.verify.report.Baseline;
import dev.nimsum.job.verify.stats.Fingerprints;
import dev.nimsum.job.verify.stats.Outcomes;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.label.Kernel;
import dev.nimsum.label.Positions;
import dev.nimsum.play.Game;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.PositionReader;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Case;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.write.RowSink;
import dev.nimsum.write.schema.OutputSchema;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** Where one task accounts for each of its rows: as rejected, skipped, right or wrong. */
public final class RowChecker implements Ledger {
  /** What every task is told. */
  public record Plan(
      ColumnChoices choices,
      Broadcast<Rulebook> rulebook,
      OutputSchema output,
      @Nullable Broadcast<Baseline> baseline,
      List<String> numberColumns,
      boolean needsGrundy,
      AnswerFormat format,
      boolean namesSolvers,
      boolean hasSamples,
      boolean keepsOutcomes,
      GroupBy groupBy,
      boolean allRows,
      Wording wording)
      implements Serializable {
    public PositionReader reader() {
      return new PositionReader(choices, rulebook.value(), numberColumns);
    }

    private Kernel kernel(PositionReader positions) {
      return needsGrundy
          ? new Kernel(positions, Scrutiny.EVERY_ROW)
          : Kernel.forWinners(positions, Scrutiny.EVERY_ROW);
    }
  }

  /** Has the answers to a batch. */
  public interface Judge {
    /** Judges the answer to one row, or throws a {@link Rejection}. */
    Judgement judge(int row, Case position);

    /**
     * Gets the answers to some rows ready, from the {@code first} on, and returns the row after
     * them. It may note their {@link Claims}; a row whose claim holds is not judged.
     */
    default int prepare(int first, int rows, long[] claims) {
      Arrays.fill(claims, first, rows, Claims.NONE);
      return rows;
    }

    /** A number for the row's id, once it is prepared; 0 if rows have none. */
    default long id(int row) {
      return 0;
    }
  }

  /** One solver's judgement of each row of a batch. The solver need not have a name. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Marks(@Nullable String solver, @Nullable Judgement[] judgements) {}

  private final Rulebook rulebook;
  private final Wording wording;
  private final PositionReader positions;
  private final boolean needsGrundy;
  private final AnswerFormat format;
  private final Kernel kernel;

  private final VerifyTotals totals;
  private final RowSink sink;
  private final VerdictFile mismatches;
  private final @Nullable VerdictFile graded;
  private final GroupBy groupBy;
  private final @Nullable Outcomes outcomes;
  private long[] claims = {};

  RowChecker(Plan plan, RowSink sink, int tasks) throws IOException {
    rulebook = plan.rulebook().value();
    wording = plan.wording();
    positions = plan.reader();
    needsGrundy = plan.needsGrundy();
    format = plan.format();
    kernel = plan.kernel(positions);
    groupBy = plan.groupBy();

    totals = new VerifyTotals(plan.baseline() == null ? null : plan.baseline().value(), tasks);
    outcomes = plan.keepsOutcomes() ? totals.scores.outcomes : null;
    this.sink = sink;
    mismatches = new VerdictFile("mismatches", sink.files(), plan);
    graded = plan.allRows() ? new VerdictFile("graded", sink.files(), plan) : null;
  }

  public Rulebook rulebook() {
    return rulebook;
  }

  public Wording wording() {
    return wording;
  }

  @Override
  public VerifyTotals totals() {
    return totals;
  }

  @Override
  public @Nullable Case[] read(Batch batch) throws IOException {
    @Nullable Case[] cases = count(batch, format);
    for (Case position : cases) {
      if (position != null) {
        totals.measure(position);
      }
    }
    return cases;
  }

  private @Nullable Case[] count(Batch batch, AnswerFormat wanted) throws IOException {
    sink.countRead(batch.rows());
    @Nullable Case[] cases = new Case[batch.rows()];
    positions.bind(batch);
    positions.forEachGame(0, batch.rows(), solveInto(cases, positions, kernel, wanted));
    for (int row = 0; row < cases.length; row++) {
      count(batch, row, cases[row]);
    }
    return cases;
  }

  private void count(Batch batch, int row, @Nullable Case position) throws IOException {
    Rejection rejection = positions.rejection(row);
    if (rejection != null) {
      sink.reject(batch, row, rejection);
    } else if (position != null && position.byFormula()) {
      sink.countByFormula(1, kernel.isFormulaChecked(row) ? 1 : 0);
    }
  }

  /** What {@link #read} returns, but with no row accounted for. */
  public static @Nullable Case[] casesIn(Batch batch, PositionReader positions, Plan plan) {
    @Nullable Case[] cases = new Case[batch.rows()];
    positions.bind(batch);
    positions.forEachGame(
        0, batch.rows(), solveInto(cases, positions, plan.kernel(positions), plan.format()));
    return cases;
  }

  /** Null if every row is rejected. The rows behind it are not solved. */
  public static @Nullable Case firstCaseIn(Batch batch, PositionReader positions) {
    @Nullable Case[] cases = new Case[batch.rows()];
    PositionReader.GameTask solve =
        solveInto(
            cases, positions, Kernel.forWinners(positions, Scrutiny.EVERY_ROW), AnswerFormat.USUAL);
    positions.bind(batch);
    for (int row = 0; row < cases.length; row++) {
      positions.forEachGame(row, row + 1, solve);
      if (cases[row] != null) {
        return cases[row];
      }
    }
    return null;
  }

  private static PositionReader.GameTask solveInto(
      @Nullable Case[] cases, PositionReader positions, Kernel kernel, AnswerFormat format) {
    Positions.RowTask makeCase = caseMaker(cases, positions, kernel, format);
    return (game, rows, count) ->
        positions.keep(game, rows, kernel.label(game, rows, count), makeCase);
  }

  private static Positions.RowTask caseMaker(
      @Nullable Case[] cases, PositionReader positions, Kernel kernel, AnswerFormat format) {
    return (game, row) -> {
      Case position =
          Case.of(
              kernel.labelOf(game, row), positions.paramsAsListed(game), positions.numbers(row));
      cases[row] = format.prepared(position, () -> game);
    };
  }

  /** Reads and records a batch whose answers are at hand. */
  public void judge(Batch batch, Judge judge) throws IOException {
    sink.countRead(batch.rows());
    positions.bind(batch);
    if (claims.length < batch.rows()) {
      claims = new long[batch.rows()];
    }
    @Nullable Case[] cases = new Case[batch.rows()];
    @Nullable Judgement[] judgements = new Judgement[batch.rows()];
    Positions.RowTask makeCase = caseMaker(cases, positions, kernel, format);
    IntFunction<List<String>> groups = groupBy.reader(batch);
    for (int first = 0; first < batch.rows(); ) {
      int end = judge.prepare(first, batch.rows(), claims);
      positions.forEachGame(
          first,
          end,
          (game, rows, count) -> {
            int labeled = kernel.label(game, rows, count);
            positions.keep(game, rows, passClaims(game, rows, labeled, judge, groups), makeCase);
          });
      judge(batch, first, end, judge, cases, judgements);
      first = end;
    }
    recordAll(batch, cases, judgements);
  }

  private void judge(
      Batch batch,
      int first,
      int end,
      Judge judge,
      @Nullable Case[] cases,
      @Nullable Judgement[] judgements)
      throws IOException {
    for (int row = nextOpen(cases, first, end); row < end; row = nextOpen(cases, row + 1, end)) {
      Case position = cases[row];
      count(batch, row, position);
      try {
        Judgement judgement = position == null ? null : judge.judge(row, position);
        judgements[row] = judgement;
        if (outcomes != null && position != null && judgement != null && !judgement.isOpen()) {
          outcomes.add(
              judge.id(row), Fingerprints.of(position), judgement.verdict() == null ? 1 : 0);
        }
      } catch (Rejection rejection) {
        cases[row] = null;
        sink.reject(batch, row, rejection);
      }
    }
  }

  /** Skips the rows that have passed, so that the loops over the others do not count as hot. */
  private int nextOpen(@Nullable Case[] cases, int first, int end) {
    int row = first;
    while (row < end && cases[row] == null && positions.rejection(row) == null) {
      row++;
    }
    return row;
  }

  /**
   * Records the rows whose claims hold, unless more than counts is wanted of them. Leaves the
   * others at the array's start, and counts them.
   */
  private int passClaims(
      Game game, int[] rows, int count, Judge judge, @Nullable IntFunction<List<String>> groups) {
    if (graded != null || !totals.scores.needsOnlyCounts() || game.form().isBoards()) {
      return count;
    }
    long[] piles = positions.piles();
    boolean isGrundy = needsGrundy && game.hasGrundy();
    long ofGame = Fingerprints.ofGame(game.variant(), game.params());
    int others = 0;
    int firstWins = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long value = kernel.value(row);
      if (!Claims.holds(claims[row], value, isGrundy)) {
        rows[others++] = row;
        continue;
      }
      firstWins += Long.signum(value) & 1;
      totals.scores.addRightOfSize(piles, positions.from(row), positions.to(row));
      if (outcomes != null) {
        long position = Fingerprints.of(ofGame, piles, positions.from(row), positions.to(row));
        outcomes.add(judge.id(row), position, 1);
      }
      if (game.usesFormula()) {
        sink.countByFormula(1, kernel.isFormulaChecked(row) ? 1 : 0);
      }
      if (groups != null) {
        totals.scores.groups().add(groups.apply(row), false);
      }
    }
    if (others < count) {
      totals.scores.addRight(game.variant(), count - others, firstWins);
    }
    return others;
  }

  /**
   * For a batch whose rows have samples, beside {@link #read}.
   *
   * @param listColumns the places of those that may hold lists of them
   */
  public SampleLedger ledgerOf(Batch batch, Set<Integer> listColumns) {
    return new SampleLedger(batch, listColumns, totals.scores, sink, mismatches, graded, groupBy);
  }

  @Override
  public void noteInvalid(String why) {
    totals.scores.addBreach(why);
  }

  @Override
  public void failAsInvalid(Batch batch, Message why) throws IOException {
    String breach = why.in(wording);
    totals.scores.addBreach(breach);
    // A rule file's answer need not cope with such cases.
    @Nullable Case[] cases = count(batch, AnswerFormat.USUAL);
    @Nullable Judgement[] judgements = new Judgement[cases.length];
    for (int row = 0; row < cases.length; row++) {
      Case position = cases[row];
      judgements[row] =
          position == null ? null : Judgement.failed(Verdict.INVALID_TEST, position, "", breach);
    }
    recordAll(batch, cases, judgements);
  }

  public void recordAll(Batch batch, @Nullable Case[] cases, @Nullable Judgement[] judgements)
      throws IOException {
    recordAll(batch, cases, judgements, List.of(new Marks(null, judgements)));
  }

  /**
   * Records the rows that have a case; one with no judgement was skipped. An answer that could be
   * checked only in part does not pass, and its row is rejected.
   *
   * @param judgements those by which the rows are counted
   * @param listed those that the files get
   */
  @Override
  public void recordAll(
      Batch batch, @Nullable Case[] cases, @Nullable Judgement[] judgements, List<Marks> listed)
      throws IOException {
    IntFunction<List<String>> groups = groupBy.reader(batch);
    int end = cases.length;
    for (int row = nextCase(cases, 0); row < end; row = nextCase(cases, row + 1)) {
      Case position = Objects.requireNonNull(cases[row]);
      Judgement judgement = judgements[row];
      if (judgement != null && judgement.isOpen()) {
        totals.scores.countUnchecked(judgement);
        sink.reject(batch, row, judgement.whyOpen(position));
        continue;
      }
      String solver = list(row, position, judgement, listed);
      if (judgement == null) {
        totals.rowsSkipped++;
        continue;
      }
      int shown = row;
      totals.scores.add(
          position,
          judgement,
          () -> batch.origin().place(shown) + (solver == null ? "" : ", " + solver));
      if (groups != null) {
        totals.scores.groups().add(groups.apply(row), judgement.verdict() != null);
      }
    }
    mismatches.write(batch);
    if (graded != null) {
      graded.write(batch);
    }
  }

  /** Lists a row in the files, and returns the solver whose judgement is the one that counts. */
  @SuppressWarnings("ReferenceEquality")
  private @Nullable String list(
      int row, Case position, @Nullable Judgement counted, List<Marks> listed) {
    String solver = null;
    for (Marks marks : listed) {
      Judgement own = marks.judgements()[row];
      if (graded != null) {
        graded.select(row, position, own == null || own.isOpen() ? null : own, marks.solver());
      }
      if (own != null && own.verdict() != null) {
        mismatches.select(row, position, own, marks.solver());
      }
      solver = own == counted ? marks.solver() : solver;
    }
    return solver;
  }

  private static int nextCase(@Nullable Case[] cases, int first) {
    int row = first;
    while (row < cases.length && cases[row] == null) {
      row++;
    }
    return row;
  }

  public void recordExtraId(String idColumn, String id, String answer) throws IOException {
    totals.scores.addExtraId(Rejection.quote(id));
    mismatches.writeExtraId(idColumn, id, answer);
  }
}
