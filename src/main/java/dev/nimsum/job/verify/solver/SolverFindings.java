package dev.nimsum.job.verify.solver;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.repeat.RepeatCommands;
import dev.nimsum.job.verify.report.Finding;
import dev.nimsum.judge.Problem;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.process.Program;
import dev.nimsum.judge.shrink.Counterexample;
import dev.nimsum.judge.shrink.Counterexample.Shrinking;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.CaseWriter;
import dev.nimsum.protocol.JsonPrinter;
import dev.nimsum.protocol.Protocols;
import dev.nimsum.protocol.SuppliedTest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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
      CaseWriter.Text written =
          test == null
              ? CaseWriter.write(program.layout(), failure.cases())
              : test.asInput(failure.cases());
      String input = written.text();
      String expected =
          test != null && test.cases() > failure.cases().size()
              ? "(not known: some cases of this test were rejected or left out)\n"
              : answers(program, written, failure.output(), verification.plan().rulebook().value());
      boolean isFirst = findings.isEmpty();
      if (isFirst) {
        verification.pass().addFile(INPUT_FILE, input);
        verification.pass().addFile(ANSWER_FILE, expected);
      }
      Function<RepeatCommands, String> repeat =
          isFirst
              ? repeatCommand(verification, program, problem, failure)
              : lines -> lines.pipe(program, input);
      String title =
          (isFirst ? "Smallest failure: " : "Another failure: ")
              + failure.verdict().words()
              + " on "
              + subject(failure);
      String why = isOfAllCases(failure) ? "" : verification.why(failure.failedCase());
      RepeatCommands commands = verification.repeatCommands();
      Finding stored =
          new Finding(
              title,
              input,
              expected,
              storedOutput(program, failure),
              note(failure, failure.judgement().storedFor(program.stored())),
              why,
              repeat.apply(commands.storedFor(program)));
      findings.add(
          new Finding(
              title,
              input,
              expected,
              failure.output(),
              note(failure, failure.judgement()),
              why,
              repeat.apply(commands),
              stored));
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
            && !program.layout().isJson();
    return isJustAnAnswer ? failure.output() : program.stored().mask(failure.output());
  }

  /** What a correct solver prints, in the words that this one uses. */
  private static String answers(
      Program program, CaseWriter.Text input, String output, Rulebook rulebook) {
    AnswerFormat format =
        program.answers().isPlain()
            ? AnswerFormat.of(program.words().asIn(output))
            : program.answers();
    String text;
    try {
      text = format.write(input, rulebook);
    } catch (UsageException | Rejection unwritable) {
      // The failure stands, and is worth its report.
      return unwritable.getMessage() + "\n";
    }
    return program.layout().isJson()
        ? text.lines()
            .map(word -> "{\"winner\":" + JsonPrinter.quote(word) + "}\n")
            .collect(Collectors.joining())
        : text;
  }

  /** Writes the cases once more if the command reads them as rows, and they are not yet such. */
  private static Function<RepeatCommands, String> repeatCommand(
      Verification verification, Program program, Problem problem, Counterexample failure)
      throws IOException {
    List<Case> cases = failure.cases();
    if (verification.repeatCommands().canRedirect(program)) {
      return commands -> commands.redirect(program, INPUT_FILE);
    }
    if (!program.layout().isProtocol() || failure.test() != null) {
      String variant =
          problem.variants().size() == 1 ? problem.variants().get(0).text() : cases.get(0).rules();
      return commands -> commands.verify(program, cases, INPUT_FILE, "--variant", variant);
    }
    if (program.layout().isJson()) {
      return commands -> commands.verify(program, cases, INPUT_FILE, "--input-format", "jsonl");
    }
    verification.pass().addFile(ROWS_FILE, CaseWriter.write(Protocols.JSONL, cases).text());
    return commands -> commands.verify(program, cases, ROWS_FILE, "--input-format", "jsonl");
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
