package dev.nimsum.job.verify.report;

import dev.nimsum.error.Message;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import dev.nimsum.judge.grade.Judgement.Part;
import dev.nimsum.judge.grade.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of one run of {@code verify}.
 *
 * @param subject where the answers came from
 * @param solvers empty if the answers were stored
 * @param diagnosis the likely cause of most failures, or empty
 * @param findings the smallest failures, the very smallest first
 */
public record Report(
    String subject,
    Scoreboard scores,
    long rowsRejected,
    boolean tooManyRejects,
    long rowsSkipped,
    List<SolverResult> solvers,
    String diagnosis,
    List<Finding> findings,
    @Nullable String groupBy,
    @Nullable BaselineChanges changes,
    double seconds,
    Wording wording) {

  public long extraIds() {
    return scores.verdicts().getOrDefault(Verdict.EXTRA_ID, 0L);
  }

  private long rowsInvalid() {
    return scores.verdicts().getOrDefault(Verdict.INVALID_TEST, 0L);
  }

  /** For the first few invalid tests. */
  List<String> invalidTestNotes() {
    return scores.breaches.stream().map(breach -> "Invalid test: " + breach).toList();
  }

  /** For each stated bound that no valid test reaches. */
  List<String> boundNotes() {
    return scores.reach.gaps().stream().map(gap -> gap.describe().in(wording)).toList();
  }

  public boolean failed() {
    return scores.total().wrong() + extraIds() + rowsSkipped > 0
        || !scores.breaches.isEmpty()
        || surprises() + slowdowns() > 0;
  }

  private long slowdowns() {
    return solvers.stream().filter(SolverResult::isSlower).count();
  }

  /** For each solver whose time was to be compared with the baseline's. */
  List<String> speedNotes() {
    List<String> notes = new ArrayList<>();
    for (SolverResult solver : solvers) {
      if (solver.speed() != null) {
        notes.add("Speed of " + solver.name() + ": " + solver.speed().words() + ".");
      }
    }
    if (slowdowns() > 0) {
      notes.add(
          Message.of(
                  "To accept a slower time, make the baseline again without %s.",
                  Setting.MAX_SLOWDOWN)
              .in(wording));
    }
    return notes;
  }

  private long surprises() {
    return solvers.stream().filter(solver -> !solver.isAsExpected()).count();
  }

  /** Whether it is about the solvers, and not about the answers of one. */
  boolean comparesSolvers() {
    return solvers.size() > 1 || solvers.stream().anyMatch(SolverResult::isSubmission);
  }

  /** For each submission that the tests let off. */
  List<String> searchNotes() {
    return solvers.stream().map(SolverResult::searchNote).filter(note -> !note.isEmpty()).toList();
  }

  /** For each solver that could not be run. */
  List<String> buildNotes() {
    return solvers.stream()
        .filter(solver -> !solver.buildError().isEmpty())
        .map(solver -> solver.name() + " does not build:\n" + Markup.excerpt(solver.buildError()))
        .toList();
  }

  String verdict() {
    return failed() ? "FAILED" : tooManyRejects ? "INCOMPLETE" : "PASSED";
  }

  /** The counts in one sentence. */
  String headline() {
    return (comparesSolvers() ? solversHeadline() : answersHeadline())
        + (rowsInvalid() > 0
            ? " (" + Markup.number(rowsInvalid()) + " in invalid tests)"
            : scores.breaches.isEmpty() ? "" : ", but a test is invalid")
        + (slowdowns() == 0
            ? ""
            : (comparesSolvers() ? ", " + slowdowns() : ", but") + " slower than in the baseline")
        + (extraIds() > 0 ? ", " + Markup.count(extraIds(), "extra id") : "")
        + (rowsSkipped > 0 ? ", " + Markup.count(rowsSkipped, "row") + " skipped" : "")
        + (rowsRejected > 0 ? ", " + Markup.count(rowsRejected, "row") + " rejected" : "")
        + unchecked(Part.GRUNDY, "Grundy value")
        + unchecked(Part.MOVE, "move");
  }

  private String answersHeadline() {
    Score total = scores.total();
    return total.wrong() == 0
        ? (total.checked() > 1 ? "all " : "") + Markup.count(total.checked(), "answer") + " correct"
        : total.wrongAnswers();
  }

  private String solversHeadline() {
    long judged = solvers.stream().filter(solver -> solver.expected() != null).count();
    boolean areSubmissions = solvers.get(0).isSubmission();
    String all = Markup.count(judged, areSubmissions ? "submission" : "solver");
    return (surprises() == 0
            ? (judged > 1 ? "all " : "") + all + (areSubmissions ? " as expected" : " correct")
            : surprises() + " of " + all + (areSubmissions ? " not as expected" : " failed"))
        + " on "
        + Markup.count(scores.total().checked() + rowsSkipped, "case");
  }

  private String unchecked(Part part, String noun) {
    long count = scores.unchecked(part);
    return count == 0 ? "" : ", " + Markup.count(count, noun) + " not checked (the game has none)";
  }

  /** The accuracy where the first player wins, and where the second does. */
  List<Map.Entry<String, Score>> byOutcome() {
    return List.of(
        Map.entry("won positions", scores.byOutcome(true)),
        Map.entry("lost positions", scores.byOutcome(false)));
  }

  String skipNote() {
    return Message.of(
            "%s not run, as the solver had failed too often; a larger %s goes further.",
            Markup.count(rowsSkipped, "row"), Setting.MAX_FAILURES)
        .in(wording);
  }

  String extraIdNote() {
    return "Answers to ids that are not in the input: "
        + String.join(", ", scores.extraIds)
        + (extraIds() > scores.extraIds.size() ? ", ..." : "");
  }
}
