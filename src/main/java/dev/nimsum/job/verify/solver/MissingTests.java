package dev.nimsum.job.verify.solver;

import dev.nimsum.error.UserError;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Progress;
import dev.nimsum.job.verify.Checked;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.report.Finding;
import dev.nimsum.job.verify.report.SolverResult;
import dev.nimsum.judge.Constraints;
import dev.nimsum.judge.Entrant;
import dev.nimsum.judge.Problem;
import dev.nimsum.judge.Ruling;
import dev.nimsum.judge.TestSearch;
import dev.nimsum.judge.shrink.Counterexample;
import dev.nimsum.sample.DataSet;
import dev.nimsum.sample.SampleRequest;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** For each submission that the tests let off, finds and writes a test that would not. */
public record MissingTests(Requests requests) {
  private static final String FOLDER = "missing-tests/";
  private static final List<Long> ROWS_BY_ROUND =
      List.of(100L, 1_000L, 10_000L, 100_000L, 1_000_000L);

  /** Asks for thorough rows of the problem's game. */
  public interface Requests {
    SampleRequest within(Constraints constraints, long rows);
  }

  /** A result, or else why there is none. */
  private record Attempt(TestSearch.@Nullable Result result, String obstacle)
      implements Serializable {}

  Checked addTo(Checked checked, SolverAnswers solvers, Verification verification)
      throws IOException {
    List<SolverResult> results = new ArrayList<>(checked.solvers());
    List<Integer> places =
        IntStream.range(0, results.size())
            .filter(i -> results.get(i).hasSurvived())
            .boxed()
            .toList();
    if (places.isEmpty()) {
      return checked;
    }
    List<Entrant> survivors = places.stream().map(solvers.entrants()::get).toList();
    List<Attempt> attempts = search(survivors, solvers, verification);
    List<Finding> findings = new ArrayList<>(checked.findings());
    Set<String> stems = new HashSet<>();
    for (int i = 0; i < survivors.size(); i++) {
      Entrant entrant = survivors.get(i);
      TestSearch.Result found = attempts.get(i).result();
      Counterexample test = found == null ? null : found.test();
      SolverResult result = results.get(places.get(i));
      if (test == null) {
        results.set(places.get(i), result.searched("", whyNone(entrant, attempts.get(i))));
        continue;
      }
      String stem = stem(entrant.name(), stems);
      findings.add(
          new SolverFindings(verification, solvers.problem())
              .finding(
                  "Missing test for " + entrant.name(), new SolverFailure(entrant, test), stem));
      String note =
          "No test catches %s. Add %s.in and its answer from the output."
              .formatted(entrant.name(), stem);
      results.set(places.get(i), result.searched(stem + ".in", note));
    }
    return new Checked(findings, results);
  }

  private List<Attempt> search(
      List<Entrant> survivors, SolverAnswers solvers, Verification verification) {
    JobRun run = verification.pass().jobRun();
    Wording wording = verification.plan().wording();
    Broadcast<TestSearch> search;
    try {
      search = run.spark().broadcast(plan(solvers, verification));
    } catch (UserError cannotGenerate) {
      return Collections.nCopies(
          survivors.size(), new Attempt(null, cannotGenerate.message().in(wording)));
    }
    Broadcast<Rulebook> rulebook = verification.plan().rulebook();
    try (Progress unused = new Progress(run, "looking for missing tests")) {
      return run.spark()
          .parallelize(survivors, survivors.size())
          .map(
              entrant -> {
                Ruling deserved = Objects.requireNonNull(entrant.expected());
                try (Runners runners = new Runners(rulebook.value(), wording)) {
                  return new Attempt(
                      search
                          .value()
                          .find(runners.of(entrant.program()), deserved, rulebook.value()),
                      "");
                } catch (UserError cannotWrite) {
                  return new Attempt(null, cannotWrite.message().in(wording));
                }
              })
          .collect();
    }
  }

  /** Where no limit is stated, only what the tests have is known to be allowed. */
  private TestSearch plan(SolverAnswers solvers, Verification verification) {
    Problem stated = solvers.problem();
    Constraints limits =
        stated
            .constraints()
            .orElse(verification.totals().extent())
            .orElse(Constraints.of(null, null, null, Math.max(1, solvers.batchSize())));
    List<DataSet> rounds = new ArrayList<>();
    for (long rows : ROWS_BY_ROUND) {
      // No rows need be distinct, so no repeats are looked for.
      rounds.add(
          DataSet.plan(
              requests.within(limits, rows), verification.pass().rules(), round -> List.of()));
    }
    return new TestSearch(
        rounds,
        new Problem(stated.protocol(), stated.variants(), limits),
        solvers.bounds(verification));
  }

  private static String whyNone(Entrant entrant, Attempt attempt) {
    TestSearch.Result result = attempt.result();
    return result == null
        ? "No test catches %s, and none could be generated: %s"
            .formatted(entrant.name(), attempt.obstacle())
        : String.format(
            Locale.ROOT,
            "No test catches %s, nor do %,d generated cases. It may belong in another folder, or need wider constraints.",
            entrant.name(),
            result.cases());
  }

  /** The submission's own name, with a number if it is {@code taken}. */
  private static String stem(String submission, Set<String> taken) {
    String name =
        submission
            .replaceAll("^.*/|\\.[^./]*$", "")
            .replaceAll("[^\\p{L}\\p{N}-]+", "-")
            .replaceFirst("^-*", "");
    String stem = FOLDER + (name.isEmpty() ? "test" : name);
    String free = stem;
    for (int number = 2; !taken.add(free.toLowerCase(Locale.ROOT)); number++) {
      free = stem + "-" + number;
    }
    return free;
  }
}
