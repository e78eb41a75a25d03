package dev.nimsum.job.verify.report;

import dev.nimsum.job.verify.speed.SpeedChange;
import dev.nimsum.judge.Entrant;
import dev.nimsum.judge.Ruling;
import dev.nimsum.judge.grade.Verdict;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of one solver.
 *
 * @param expected null if anything may happen to it
 * @param buildError why it could not be run; or empty
 * @param missingTest the file in the output that would give it the expected ruling; or empty
 * @param searchNote what came of the search for such a test; or empty
 * @param speed null if its time was not to be compared
 */
public record SolverResult(
    String name,
    boolean isSubmission,
    @Nullable Ruling expected,
    SolverScore score,
    String buildError,
    String missingTest,
    String searchNote,
    @Nullable SpeedChange speed) {
  private static final String NOT_BUILT = "compile_error";

  public static SolverResult notBuilt(String name, @Nullable Ruling expected, String why) {
    return new SolverResult(name, true, expected, new SolverScore(), why, "", "", null);
  }

  public static SolverResult of(Entrant entrant, SolverScore score, @Nullable SpeedChange speed) {
    return new SolverResult(
        entrant.name(),
        entrant.program().isSubmission(),
        entrant.expected(),
        score,
        "",
        "",
        "",
        speed);
  }

  public SolverResult searched(String test, String note) {
    return new SolverResult(name, isSubmission, expected, score, buildError, test, note, speed);
  }

  public boolean isAsExpected() {
    return expected == null || (buildError.isEmpty() && score.ruling() == expected);
  }

  /** Empty if it does not fail the job, and had nothing to pass either. */
  String mark(String ifFailed, String ifPassed) {
    return isSlower() || !isAsExpected() ? ifFailed : expected == null ? "" : ifPassed;
  }

  boolean isSlower() {
    return speed != null && speed.failed();
  }

  /** Whether the tests let it off more lightly than they should. */
  public boolean hasSurvived() {
    return expected != null && buildError.isEmpty() && expected.outweighs(score.ruling());
  }

  private String code() {
    return buildError.isEmpty() ? score.ruling().code() : NOT_BUILT;
  }

  /** Its ruling, or that it did not build. */
  String words() {
    return code().replace('_', ' ');
  }

  /** Such as {@code accepted, but wrong answer was expected}. */
  String sentence() {
    return isAsExpected() || !isSubmission || expected == null
        ? words()
        : words() + ", but " + expected.words() + " was expected";
  }

  /** As the summary stores it. */
  public Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("name", name);
    fields.put("result", code());
    if (expected != null) {
      fields.put("expected", expected.code());
    }
    fields.put("rows_wrong", score.wrong());
    fields.put("rows_skipped", score.skipped());
    fields.put("verdicts", Verdict.byCode(score.verdicts()));
    fields.put("cpu_seconds", Math.round(score.timings().cpuSeconds() * 1000) / 1000.0);
    if (speed != null) {
      fields.put("speed", speed.fields());
    }
    if (!missingTest.isEmpty()) {
      fields.put("missing_test", missingTest);
    }
    return fields;
  }
}
