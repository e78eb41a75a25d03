package dev.nimsum.job.verify.solver;

import dev.nimsum.error.Message;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Progress;
import dev.nimsum.job.verify.AnswerSource;
import dev.nimsum.job.verify.Checked;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.report.SolverResult;
import dev.nimsum.judge.Entrant;
import dev.nimsum.judge.process.Program;
import dev.nimsum.judge.submission.Submission;
import dev.nimsum.judge.submission.Workshop;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.ProtocolName;
import dev.nimsum.protocol.WinnerWords;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers from a problem's submissions. They are built, run as any solvers are, and those that the
 * tests let off are then tried on generated ones.
 *
 * @param terms the limits and the protocol under which each runs
 * @param solvers how they are to be run; its own entrants do not count
 */
public record SubmissionAnswers(
    List<Submission> submissions, Program terms, SolverAnswers solvers, MissingTests missingTests)
    implements AnswerSource {
  /** A program, or else why there is none. */
  private record Built(@Nullable Program program, String error) implements Serializable {}

  @Override
  public Message describe() {
    ProtocolName protocol = terms.protocol().name();
    return Message.of("submissions, %s %s", protocol.setting().key(), protocol.value());
  }

  @Override
  public WinnerWords words() {
    return solvers.words();
  }

  @Override
  public AnswerFormat format() {
    return solvers.format();
  }

  @Override
  public boolean needsGrundy() {
    return solvers.needsGrundy();
  }

  @Override
  public List<String> numberColumns() {
    return solvers.numberColumns();
  }

  @Override
  public boolean namesSolvers() {
    return true;
  }

  @Override
  public List<String> solverNames() {
    return submissions.stream().map(Submission::name).toList();
  }

  @Override
  public Checked check(Verification verification) throws IOException {
    List<Built> builds = build(verification.pass().jobRun());
    List<Entrant> entrants = new ArrayList<>();
    Map<String, SolverResult> results = new LinkedHashMap<>();
    for (Submission submission : submissions) {
      Built built = builds.get(results.size());
      String name = submission.name();
      results.put(name, SolverResult.notBuilt(name, submission.expected(), built.error()));
      if (built.program() != null) {
        entrants.add(new Entrant(name, built.program(), submission.expected()));
      }
    }
    SolverAnswers running = solvers.with(entrants);
    Checked checked = missingTests.addTo(running.check(verification), running, verification);
    checked.solvers().forEach(result -> results.put(result.name(), result));
    return new Checked(checked.findings(), List.copyOf(results.values()));
  }

  /** On the executors, since those are the machines that must run the result. */
  private List<Built> build(JobRun run) {
    Program shipped = terms;
    try (Progress unused = new Progress(run, "building")) {
      return run.spark()
          .parallelize(submissions, submissions.size())
          .map(
              submission -> {
                try (Workshop workshop = new Workshop()) {
                  return new Built(workshop.build(submission, shipped), "");
                } catch (Workshop.BuildFailure failure) {
                  return new Built(null, String.valueOf(failure.getMessage()));
                }
              })
          .collect();
    }
  }
}
