package dev.nimsum.job.verify.solver;

import dev.nimsum.error.Setting;
import dev.nimsum.error.UserError;
import dev.nimsum.job.verify.Repeater;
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
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.protocol.json.JsonLines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains the inputs on which a solver fails, and says how to see them again. */
final class SolverFindings {
  private static final String STEM = "counterexample";

  private final Verification verification;
  private final Problem problem;

  SolverFindings(Verification verification, Problem problem) {
    this.verification = verification;
    this.problem = problem;
  }

  /** Also writes each solver's first counterexample to the output. */
  List<Finding> of(List<SolverFailure> smallest, boolean namesSolvers) throws IOException {
    List<Finding> findings = new ArrayList<>();
    for (SolverFailure failure : smallest) {
      findings.add(
          namesSolvers
              ? finding(
                  "Smallest failure of " + failure.entrant().name(),
                  failure,
                  STEM + "-" + (findings.size() + 1))
              : findings.isEmpty()
                  ? finding("Smallest failure", failure, STEM)
                  : finding("Another failure", failure, null));
    }
    return findings;
  }

  /** With a {@code stem}, the input and its answer are written to the output under that name. */
  Finding finding(String heading, SolverFailure found, @Nullable String stem) throws IOException {
    Program program = found.entrant().program();
    Counterexample failure = found.input();
    SuppliedTest test = failure.test();
    SolverInput written =
        test == null ? program.protocol().write(failure.cases()) : test.asInput(failure.cases());
    String input = written.text();
    String expected = "(not known: some cases of this test were rejected or left out)\n";
    try {
      if (test == null || test.cases() == failure.cases().size()) {
        // A crash shows no words, but the right answers of a solver do.
        WinnerWords words =
            program.words().asIn(verification.totals().rightOutput()).asIn(failure.output());
        expected =
            written.answers(program.protocol(), words, verification.plan().rulebook().value());
        if (stem != null) {
          verification.pass().addFile(stem + ".ans", expected);
        }
      }
    } catch (UserError unwritable) {
      // The failure stands, and is worth its report.
      expected = unwritable.message().in(verification.plan().wording()) + "\n";
    }
    if (stem != null) {
      verification.pass().addFile(stem + ".in", input);
    }
    Function<Repeater, String> repeat =
        stem != null ? repeatCommand(program, failure, stem) : lines -> lines.pipe(program, input);
    String title = heading + ": " + failure.verdict().words() + " on " + subject(failure);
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
    return new Finding(title, input, grid, expected, why, shown, stored);
  }

  private static boolean isOfAllCases(Counterexample failure) {
    return failure.shrinking() == Shrinking.WHOLE;
  }

  private static String subject(Counterexample failure) {
    if (!isOfAllCases(failure)) {
      return failure.failedCase().toString();
    }
    if (failure.test() != null) {
      return failure.test().name();
    }
    return failure.cases().size() == 1
        ? failure.failedCase().toString()
        : failure.cases().size() + " cases in one run";
  }

  private static String storedOutput(Program program, Counterexample failure) {
    boolean isJustAnAnswer =
        failure.cases().size() == 1
            && failure.test() == null
            && !failure.judgement().showsFreeText()
            && !program.protocol().hasOpenAnswers();
    return isJustAnAnswer ? failure.output() : program.stored().mask(failure.output());
  }

  /** Writes the cases once more if the command reads them as rows, and they are not yet such. */
  private Function<Repeater, String> repeatCommand(
      Program program, Counterexample failure, String stem) throws IOException {
    String inputFile = stem + ".in";
    String rowsFile = stem + ".jsonl";
    List<Case> cases = failure.cases();
    if (verification.repeater().canRedirect(program)) {
      return commands -> commands.redirect(program, inputFile);
    }
    if (!program.protocol().name().isRegistered() || failure.test() != null) {
      String variant =
          problem.variants().size() == 1 ? problem.variants().get(0).text() : cases.get(0).rules();
      return commands -> commands.verify(program, cases, inputFile, Setting.VARIANT, variant);
    }
    Protocol.RowFormat own = program.protocol().rowFormat();
    if (own == null) {
      verification.pass().addFile(rowsFile, JsonLines.USUAL.write(cases).text());
    }
    String file = own == null ? rowsFile : inputFile;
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
