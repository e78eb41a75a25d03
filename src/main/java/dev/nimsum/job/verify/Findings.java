package dev.nimsum.job.verify;

import dev.nimsum.game.Game;
import dev.nimsum.game.MoveList;
import dev.nimsum.report.Example;
import dev.nimsum.report.Finding;
import dev.nimsum.solver.Case;
import dev.nimsum.solver.CaseWriter;
import dev.nimsum.solver.Counterexample;
import dev.nimsum.solver.Counterexample.Standing;
import dev.nimsum.solver.Judgement;
import dev.nimsum.solver.Program;
import dev.nimsum.solver.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Explains the smallest failures, and says how to see them again. */
final class Findings {
  private static final String INPUT_FILE = "counterexample.in";
  private static final String ANSWER_FILE = "counterexample.ans";
  private static final int LONGEST_COMMAND = 200;

  private Findings() {}

  static List<Finding> ofStoredAnswers(Audit audit) {
    return audit.totals().tally.smallest().stream()
        .limit(1)
        .map(example -> ofStoredAnswer(audit, example))
        .toList();
  }

  private static Finding ofStoredAnswer(Audit audit, Example example) {
    Judgement judgement = example.judgement();
    Case position = example.whole();
    return new Finding(
        "Smallest failure: " + Objects.requireNonNull(judgement.verdict()).words(),
        example.position() + "\n" + example.place(),
        judgement.expected(),
        judgement.actual(),
        judgement.detail(),
        position == null ? List.of() : why(audit, position),
        position == null ? "" : solveCommand(position));
  }

  /** Also writes the first counterexample to the output. */
  static List<Finding> ofSolver(Audit audit, Program program, List<Counterexample> smallest)
      throws IOException {
    List<Finding> findings = new ArrayList<>();
    for (Counterexample failure : smallest) {
      Words words = program.words().asIn(failure.output());
      String input = CaseWriter.write(program.protocol(), failure.cases());
      String expected = CaseWriter.answers(program.protocol(), words, failure.cases());
      boolean isFirst = findings.isEmpty();
      if (isFirst) {
        audit.write(INPUT_FILE, input);
        audit.write(ANSWER_FILE, expected);
      }
      findings.add(
          new Finding(
              (isFirst ? "Smallest failure: " : "Another failure: ")
                  + failure.verdict().words()
                  + " on "
                  + failure.failedCase(),
              input,
              expected,
              failure.output(),
              note(failure),
              why(audit, failure.failedCase()),
              isFirst ? repeatCommand(audit, program) : pipeCommand(input, program)));
    }
    return findings;
  }

  private static String note(Counterexample failure) {
    Judgement judgement = failure.judgement();
    int cases = failure.cases().size();
    boolean aboutWinner = judgement.expected().equals(failure.failedCase().winner());
    return Stream.of(
            judgement.detail(),
            aboutWinner ? "" : "expected " + judgement.expected(),
            cases == 1 || failure.standing() == Standing.SEEN_ONCE
                ? ""
                : "case " + (failure.culprit() + 1) + " of " + cases + " does not fail alone",
            switch (failure.standing()) {
              case SMALLEST -> "";
              case UNFINISHED -> "shrinking was cut short, so a smaller case may exist";
              case SEEN_ONCE -> "it was not seen to fail again, so it was not shrunk";
            })
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n"));
  }

  private static List<String> why(Audit audit, Case position) {
    Game game = audit.rulebook().find(position.variant(), position.params());
    List<String> lines = new ArrayList<>(game.explain(position.piles()));
    MoveList moves = game.winningMoves(position.piles(), 1);
    if (moves.size() > 0) {
      lines.add("A winning move is " + moves.toString(0) + " (pile:left).");
    }
    return lines;
  }

  private static String solveCommand(Case position) {
    String piles =
        Arrays.stream(position.piles()).mapToObj(pile -> " " + pile).collect(Collectors.joining());
    String command = "nimsum solve " + Program.quote(position.rules()) + piles;
    return command.length() > LONGEST_COMMAND ? "" : command;
  }

  private static String repeatCommand(Audit audit, Program program) {
    String file = Program.quote(audit.folder() + "/" + INPUT_FILE);
    if (!program.isClass()) {
      return oneCommand(program) + " < " + file;
    }
    String jars = audit.run().spark().getConf().get("spark.repl.local.jars", "");
    return String.format(
        "nimsum %sverify --input %s --input-format jsonl --solver-class %s --output %s --overwrite",
        jars.isEmpty() ? "" : "--jars " + Program.quote(jars) + " -- ",
        file,
        Program.quote(program.command()),
        Program.quote(audit.folder() + "-again"));
  }

  private static String pipeCommand(String input, Program program) {
    String lines = input.lines().map(Program::quote).collect(Collectors.joining(" "));
    return program.isClass() || lines.length() > LONGEST_COMMAND
        ? ""
        : "printf '%s\\n' " + lines + " | " + oneCommand(program);
  }

  /** A redirection must reach all of a list or a pipeline. */
  private static String oneCommand(Program program) {
    boolean compound = program.command().chars().anyMatch(letter -> ";|&\n#".indexOf(letter) >= 0);
    return compound ? "sh -c " + Program.quote(program.command()) : program.command();
  }
}
