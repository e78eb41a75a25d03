package dev.nimsum.job.verify.solver;

import dev.nimsum.error.Setting;
import dev.nimsum.error.UserError;
import dev.nimsum.job.verify.Repeater;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.report.Finding;
import dev.nimsum.job.verify.report.Finding.Evidence;
import dev.nimsum.judge.Problem;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.process.Program;
import dev.nimsum.judge.shrink.Counterexample;
import dev.nimsum.judge.shrink.Counterexample.Shrinking;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.SolverInput;
import dev.nimsum.protocol.SuppliedTest;
import dev.nimsum.protocol.json.JsonLines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Explains the inputs on which a solver fails, and says how to see them again. */
final class SolverFindings {
  private static final String INPUT_FILE = "counterexample.in";
  private static final String ANSWER_FILE = "counterexample.ans";
  private static final String ROWS_FILE = "counterexample.jsonl";

  private SolverFindings() {}

  /** Also writes the first counterexample to the output. */
  static List<Finding> of(
      Verification verification, Program program, Problem problem, List<Counterexample> smallest)
      throws IOException {
    List<Finding> findings = new ArrayList<>();
    for (Counterexample failure : smallest) {
      SuppliedTest test = failure.test();
      SolverInput written =
          test == null ? program.protocol().write(failure.cases()) : test.asInput(failure.cases());
      String input = written.text();
      String expected =
          test != null && test.cases() > failure.cases().size()
              ? "(not known: some cases of this test were rejected or left out)\n"
              : answers(program, written, failure.output(), verification.plan());
      boolean isFirst = findings.isEmpty();
      if (isFirst) {
        verification.pass().addFile(INPUT_FILE, input);
        verification.pass().addFile(ANSWER_FILE, expected);
      }
      Function<Repeater, String> repeat =
          isFirst
              ? repeatCommand(verification, program, problem, failure)
              : lines -> lines.pipe(program, input);
      String title =
          (isFirst ? "Smallest failure: " : "Another failure: ")
              + failure.verdict().words()
              + " on "
              + subject(failure);
      String why = isOfAllCases(failure) ? "" : verification.why(failure.failedCase());
      Repeater commands = verification.repeater();
      Judgement judgement = failure.judgement();
      Evidence shown =
          new Evidence(failure.output(), note(failure, judgement), repeat.apply(commands));
      Evidence stored =
          new Evidence(
              storedOutput(program, failure),
              note(failure, judgement.storedFor(program.stored())),
              repeat.apply(commands.storedFor(program)));
      boolean showsRows = !program.protocol().capacity().holdsPiles();
      String grid = showsRows || isOfAllCases(failure) ? "" : failure.failedCase().grid();
      findings.add(new Finding(title, input, grid, expected, why, shown, stored));
    }
    return findings;
  }

  private static boolean isOfAllCases(Counterexample failure) {
    return failure.shrinking() == Shrinking.WHOLE;
  }

  private static String subject(Counterexample failure) {
    if (!isOfAllCases(failure)) {
      return failure.failedCase().toString();
    }
    return failure.test() == null
        ? failure.cases().size() + " cases in one run"
        : failure.test().name();
  }

  private static String storedOutput(Program program, Counterexample failure) {
    boolean isJustAnAnswer =
        failure.cases().size() == 1
            && failure.test() == null
            && !failure.judgement().showsFreeText()
            && !program.protocol().hasOpenAnswers();
    return isJustAnAnswer ? failure.output() : program.stored().mask(failure.output());
  }

  /** What a correct solver prints, in the words that this one uses. */
  private static String answers(
      Program program, SolverInput input, String output, RowChecker.Plan plan) {
    try {
      return input.answers(
          program.protocol(), program.words().asIn(output), plan.rulebook().value());
    } catch (UserError unwritable) {
      // The failure stands, and is worth its report.
      return unwritable.message().in(plan.wording()) + "\n";
    }
  }

  /** Writes the cases once more if the command reads them as rows, and they are not yet such. */
  private static Function<Repeater, String> repeatCommand(
      Verification verification, Program program, Problem problem, Counterexample failure)
      throws IOException {
    List<Case> cases = failure.cases();
    if (verification.repeater().canRedirect(program)) {
      return commands -> commands.redirect(program, INPUT_FILE);
    }
    if (!program.protocol().name().isRegistered() || failure.test() != null) {
      String variant =
          problem.variants().size() == 1 ? problem.variants().get(0).text() : cases.get(0).rules();
      return commands -> commands.verify(program, cases, INPUT_FILE, Setting.VARIANT, variant);
    }
    Protocol.RowFormat own = program.protocol().rowFormat();
    if (own == null) {
      verification.pass().addFile(ROWS_FILE, JsonLines.USUAL.write(cases).text());
    }
    String file = own == null ? ROWS_FILE : INPUT_FILE;
    String format = Objects.requireNonNullElse(own, JsonLines.USUAL.rowFormat()).key();
    return commands -> commands.verify(program, cases, file, Setting.INPUT_FORMAT, format);
  }

  private static String note(Counterexample failure, Judgement judgement) {
    SuppliedTest test = failure.test();
    int cases = failure.cases().size();
    boolean aboutWinner = judgement.expected().equals(failure.failedCase().winner());
    return Stream.of(
            judgement.detail(),
            aboutWinner ? "" : "expected " + judgement.expected(),
            cases == 1 || failure.shrinking() == Shrinking.SEEN_ONCE || isOfAllCases(failure)
                ? ""
                : "case " + (failure.failedIndex() + 1) + " of " + cases + " does not fail alone",
            switch (failure.shrinking()) {
              case SMALLEST -> "";
              case UNFINISHED -> "shrinking was cut short, so a smaller case may exist";
              case SEEN_ONCE ->
                  test == null
                      ? "it was not seen to fail again, so it was not shrunk"
                      : "the input is "
                          + test.name()
                          + " as it stands; it was not seen to fail with its cases written anew, so it was not shrunk";
              case WHOLE -> "it fails as a whole, so it was not shrunk";
            })
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n"));
  }
}
