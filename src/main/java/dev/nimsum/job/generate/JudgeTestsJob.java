package dev.nimsum.job.generate;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.job.run.Job;
import dev.nimsum.job.run.Outcome;
import dev.nimsum.job.run.Pass;
import dev.nimsum.judge.GeneratedTests;
import dev.nimsum.judge.Problem;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.SolverInput;
import dev.nimsum.sample.DataSet;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * Writes generated rows as the tests of a problem: {@code 001.in}, {@code 001.ans} and so on. The
 * driver does, since tests are few.
 */
public record JudgeTestsJob(GeneratedSource source, Problem problem) implements Job {
  private static final int MOST_FILES = 10_000;

  private interface Tests {
    void accept(List<Case> cases, int number) throws IOException;
  }

  @Override
  public Outcome run(Pass pass) throws IOException {
    DataSet rows = source.plan();
    checkFiles((rows.rows() - 1) / problem.casesPerFile() + 1);
    if (rows.rows() == 0) {
      throw Refusal.BAD_SETTING.because("these ranges have no valid position; widen one");
    }
    // All names have one length, so that they sort as their numbers do.
    int most = rows.rows() < 1000 ? 999 : forEachTest(rows, (cases, number) -> {});
    String name = "%0" + Math.max(3, Integer.toString(most).length()) + "d";
    int files =
        forEachTest(
            rows, (cases, number) -> write(pass, String.format(Locale.ROOT, name, number), cases));
    pass.target().omitRejectsFolder();
    pass.jobRun().summary().put("cases", rows.rows());
    pass.jobRun().summary().put("tests", files);
    return new Outcome(
        pass.commit(false),
        "",
        List.of(
            String.format(
                Locale.ROOT,
                "generated %,d cases in %,d tests, to %s",
                rows.rows(),
                files,
                pass.target().name())));
  }

  /** Returns how many there are. */
  private int forEachTest(DataSet rows, Tests tests) throws IOException {
    int number = 0;
    for (GeneratedTests all = new GeneratedTests(rows, problem); all.hasNext(); ) {
      checkFiles(++number);
      tests.accept(all.next(), number);
    }
    return number;
  }

  private void write(Pass pass, String name, List<Case> cases) throws IOException {
    Protocol protocol = problem.protocol();
    SolverInput input = protocol.write(cases);
    pass.addFile(name + ".in", input.text());
    pass.addFile(name + ".ans", input.answers(protocol, protocol.format().words(), pass.rules()));
  }

  private static void checkFiles(long files) {
    if (files > MOST_FILES) {
      throw Refusal.PAST_LIMIT.because(
          "%s judge would write more than 10,000 tests, which is the limit. Lower %s, or raise %s",
          Setting.FORMAT, Setting.ROWS, Setting.CASES_PER_FILE);
    }
  }
}
