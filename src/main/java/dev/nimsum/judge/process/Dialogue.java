package dev.nimsum.judge.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.error.Rejection;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.judge.match.Match;
import dev.nimsum.judge.match.Transcript;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.MoveFormat;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run of an interactive solver: a {@link Match} for each case of its input. */
final class Dialogue {
  private final SolverProcess solver;
  private final SolverLines lines;
  private final long mostBytes;
  private final Transcript transcript = new Transcript();

  Dialogue(SolverProcess solver, Duration limit, long mostBytes) {
    this.solver = solver;
    this.mostBytes = mostBytes;
    lines = new SolverLines(solver, limit, mostBytes);
  }

  /**
   * Stops at the first game that fails. Unless that is the last one {@code asked} for, the run
   * fails as a whole, since the later cases have no answer.
   *
   * @param pieces the input for each of the cases, and what follows the last
   */
  SolverRun play(List<Case> cases, List<String> pieces, int asked, MoveFormat moves, Grader grader)
      throws IOException {
    List<Judgement> judgements = new ArrayList<>();
    for (Case position : cases) {
      Match match = new Match(position, moves, grader);
      send(pieces.get(judgements.size()));
      if (!playOut(match)) {
        return cutShort(match.due());
      }
      Judgement judgement = match.judgement();
      judgements.add(judgement);
      if (judgement.verdict() != null) {
        return judgements.size() == asked
            ? ended(null, judgements, "")
            : ended(judgement.verdict(), List.of(), judgement.detail());
      }
    }
    send(pieces.get(cases.size()));
    solver.endInput();
    String surplus = lines.next(() -> false);
    if (surplus != null) {
      transcript.addHeard(surplus);
      String detail = Rejection.quote(surplus) + " follows the end of the game";
      return ended(Verdict.TOO_MANY_ANSWERS, List.of(), detail);
    }
    return lines.fault() == null
        ? ended(null, judgements, "")
        : ended(lines.fault(), List.of(), "the game was played to its end");
  }

  /** Returns whether the solver has stayed to the end. */
  private boolean playOut(Match match) throws IOException {
    while (!match.isOver()) {
      String line = lines.next(match::takesBlankLine);
      if (line == null) {
        return false;
      }
      transcript.addHeard(line + "\n");
      String reply = match.hear(line);
      if (reply != null) {
        send(reply + "\n");
      }
    }
    return true;
  }

  private SolverRun cutShort(String due) {
    transcript.addHeard(lines.takeLine());
    Verdict fault = Objects.requireNonNullElse(lines.fault(), Verdict.TOO_FEW_ANSWERS);
    String more =
        switch (fault) {
          case TOO_FEW_ANSWERS -> ", but it exited";
          case TIME_LIMIT -> " (each line must be ended and flushed)";
          default -> "";
        };
    return ended(fault, List.of(), "nimsum waited for " + due + more);
  }

  private void send(String text) {
    transcript.addSent(text);
    solver.send(text.getBytes(UTF_8), mostBytes);
  }

  private SolverRun ended(@Nullable Verdict fault, List<Judgement> judgements, String detail) {
    return new SolverRun(fault, judgements, transcript.toString(), detail, lines.nanos());
  }

  /** The crash or the limit that ended the run, whose detail then tells only the moment. */
  @Nullable Verdict processFault() {
    return lines.fault();
  }

  boolean hasPrinted() {
    return lines.hasPrinted();
  }
}
