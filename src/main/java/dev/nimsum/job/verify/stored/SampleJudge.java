package dev.nimsum.job.verify.stored;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.verify.Samples;
import dev.nimsum.job.verify.Samples.Sample;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.rules.Boards;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Judges all answers to one position, and each different one only once. */
final class SampleJudge {
  private final Rulebook rulebook;
  private final Grader grader;

  SampleJudge(Rulebook rulebook, WinnerWords words, Wording wording) {
    this.rulebook = rulebook;
    grader = new Grader(rulebook, words, wording);
  }

  /** The answers come in a list for each row that holds them. An empty one is a failure. */
  Samples judge(List<List<StoredAnswer>> rows, Case position) {
    List<Sample> all = new ArrayList<>();
    Map<StoredAnswer, Judgement> known = new HashMap<>();
    for (List<StoredAnswer> row : rows) {
      if (row.isEmpty()) {
        Judgement none =
            Judgement.failed(Verdict.MISSING_ANSWER, position, "", "there is no sample");
        all.add(new Sample(null, "", none));
      }
      for (StoredAnswer answer : position.isBoards() ? withBoardsWhole(row, position) : row) {
        Judgement judgement = known.computeIfAbsent(answer, first -> judge(answer, position));
        all.add(new Sample(all.size(), answer.toString(), judgement));
      }
    }
    return Samples.of(all);
  }

  private Judgement judge(StoredAnswer answer, Case position) {
    try {
      return answer.judge(position, grader, rulebook);
    } catch (Rejection ungradable) {
      return Judgement.undecided(ungradable);
    }
  }

  /** A list of texts is one move after all if they are the rows of a board like the position's. */
  private static List<StoredAnswer> withBoardsWhole(List<StoredAnswer> list, Case position) {
    if (list.size() < 2 || list.stream().anyMatch(answer -> answer.move() == null)) {
      return list;
    }
    String board = list.stream().map(StoredAnswer::move).collect(Collectors.joining("/"));
    return shape(board).equals(shape(Boards.text(position.piles())))
        ? List.of(list.get(0).withMove(board))
        : list;
  }

  private static String shape(String boards) {
    return boards.replaceAll("[^/+]", ".");
  }
}
