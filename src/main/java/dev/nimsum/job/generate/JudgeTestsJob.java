package dev.nimsum.job.generate;

import dev.nimsum.error.UsageException;
import dev.nimsum.format.judge.AnswerFormat;
import dev.nimsum.format.judge.Case;
import dev.nimsum.format.judge.CaseWriter;
import dev.nimsum.game.Label;
import dev.nimsum.job.run.Job;
import dev.nimsum.job.run.Outcome;
import dev.nimsum.job.run.Pass;
import dev.nimsum.judge.CaseQueue;
import dev.nimsum.judge.Problem;
import dev.nimsum.sample.DataSet;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Row;

/**
 * Writes generated rows as the tests of a problem: {@code 001.in}, {@code 001.ans} and so on. The
 * driver does, since tests are few.
 */
public record JudgeTestsJob(
    GeneratedSource source, Problem problem, AnswerFormat answers, int casesPerFile)
    implements Job {
  private static final int MOST_FILES = 10_000;

  @Override
  public Outcome run(Pass pass) throws IOException {
    DataSet rows = source.plan();
    checkFiles((rows.rows() - 1) / Math.min(casesPerFile, problem.layout().mostCases()) + 1);
    DataSet.Row row = rows.new Row();
    CaseQueue queue = new CaseQueue(problem, null);
    int files = 0;
    for (long id = 0; id < rows.rows(); id++) {
      row.moveTo(id);
      Case position =
          Case.of(
              Label.of(row.game(), Arrays.copyOf(row.piles(), row.count()), 0),
              row.listedParams(),
              row.columns());
      if (queue.isFull(casesPerFile, position)) {
        write(pass, ++files, queue.take());
      }
      queue.add(position);
    }
    if (rows.rows() == 0) {
      throw new UsageException("these ranges have no valid position; widen one");
    }
    write(pass, ++files, queue.take());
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

  private void write(Pass pass, int number, List<Case> cases) throws IOException {
    checkFiles(number);
    CaseWriter.Text input = CaseWriter.write(problem.layout(), cases);
    String name = String.format(Locale.ROOT, "%03d", number);
    pass.addFile(name + ".in", input.text());
    pass.addFile(name + ".ans", answers.write(input, pass.rules()));
  }

  private static void checkFiles(long files) {
    if (files > MOST_FILES) {
      throw new UsageException(
          "--format judge would write more than 10,000 tests, which is the limit. Lower --rows, or raise --cases-per-file");
    }
  }
}
