package dev.nimsum.judge.match;

import static dev.nimsum.judge.Solvers.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.judge.Solvers;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.MoveFormat;
import dev.nimsum.protocol.WinnerWords;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatchTest {
  private static final Grader GRADER =
      new Grader(Solvers.RULES, WinnerWords.of(null), Setting::key);

  private static Match match(Case start, String format) {
    return new Match(start, new MoveFormat(format), GRADER);
  }

  private static long[] numbers(String line) {
    return Stream.of(line.split(" ", -1)).mapToLong(Long::parseLong).toArray();
  }

  /** Answers each move with the same in the other pile, and returns nimsum's. */
  private static List<String> mirror(Case twins) {
    Match match = match(twins, MoveFormat.USUAL);
    List<String> replies = new ArrayList<>();
    for (String reply = match.hear("second"); !match.isOver(); ) {
      replies.add(Objects.requireNonNull(reply));
      reply = match.hear(3 - numbers(reply)[0] + " " + numbers(reply)[1]);
    }
    assertThat(match.judgement().verdict()).isNull();
    return replies;
  }

  @Test
  void repliesVaryButRepeatAndEndHugeGames() {
    Set<Integer> magnitudes = new HashSet<>();
    Set<Long> piles = new HashSet<>();
    for (long pile = Long.MAX_VALUE; pile > Long.MAX_VALUE - 100; pile--) {
      List<String> replies = mirror(position("nim", pile, pile));
      assertThat(replies).hasSizeLessThan(100).isEqualTo(mirror(position("nim", pile, pile)));
      piles.add(numbers(replies.get(0))[0]);
      magnitudes.add(Long.numberOfLeadingZeros(numbers(replies.get(0))[1]));
    }
    assertThat(piles).containsExactlyInAnyOrder(1L, 2L);
    assertThat(magnitudes).hasSizeGreaterThan(10).contains(1).anyMatch(zeros -> zeros > 50);
  }

  @Test
  void aGameThatMustBeLongIsRefused() {
    assertThat(mirror(position("bash:3", 5000, 5000))).hasSizeGreaterThan(1600);
    assertThatThrownBy(() -> mirror(position("bash:3", 1_000_000, 1_000_000)))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("is not over after");
  }

  /** Kayles is won by taking the middle, and then mirroring. */
  @Test
  void stonesOfARowKeepTheirNumbers() {
    for (int length = 1; length <= 60; length++) {
      Match match = match(position("kayles", length), "{move_at} {move_take} | 0 0");
      boolean[] gone = new boolean[length + 1];
      assertThat(match.hear("first")).isNull();
      long[] move = {(length + 1) / 2, 2 - length % 2};
      while (move[0] > 0) {
        takeFrom(gone, move);
        long[] reply = numbers(Objects.requireNonNull(match.hear(move[0] + " " + move[1])));
        takeFrom(gone, reply);
        move = reply[0] == 0 ? reply : new long[] {length + 2 - reply[0] - reply[1], reply[1]};
      }
      assertThat(match.isOver()).isTrue();
      assertThat(match.judgement().verdict()).isNull();
      assertThat(gone).containsOnlyOnce(false);
    }
  }

  private static void takeFrom(boolean[] gone, long[] move) {
    for (int stone = (int) move[0]; stone < move[0] + move[1]; stone++) {
      assertThat(gone[stone]).isFalse();
      gone[stone] = true;
    }
  }

  /** An even board of Cram is won by turning each move half round. */
  @Test
  void boardsArePlayedAsTheyLookAfterTheMove() {
    Match match = match(Solvers.cram("..../..../..../...."), "{after}");
    for (String reply = match.hear("second"); !match.isOver(); ) {
      char[] cells = Objects.requireNonNull(reply).toCharArray();
      for (int i = 0; i < cells.length; i++) {
        cells[i] = cells[i] == '.' ? reply.charAt(cells.length - 1 - i) : cells[i];
      }
      reply = match.hear(new String(cells));
    }
    assertThat(match.judgement().verdict()).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "nim, 3 1, {move_pile} {move_take}, 1 2, ",
    "nim, 3 1, {move_pile} {move_take}, 1 3, BLUNDER",
    "nim, 3 1, {move_pile} {move_take}, 1 0, ILLEGAL",
    "nim, 3 1, {move_pile} {move_take}, 3 1, ILLEGAL",
    "nim, 3 1, {move_pile} {move_take}, 4294967297 2, ILLEGAL",
    "nim, 3 1, {move_pile} {move_take}, 1 99999999999999999999, ILLEGAL",
    "nim, 3 1, {move_pile} {move_take}, 1 2 3, MALFORMED_OUTPUT",
    "nim, 3 1, take {move_take} of {move_pile}., take  2 of 1., ",
    "nim, 5 0 2, {after}, 2 2, ",
    "nim, 5 0 2, {after}, 5 0 2, ILLEGAL",
    "nim, 5 0 2, {after}, 1 0 1, ILLEGAL",
    "misere-nim, 3 1, {move_pile} {move_take}, 1 3, ",
    "misere-nim, 3 1, {move_pile} {move_take}, 1 2, BLUNDER",
    "bash:3, 6, {move_take}, 2, ",
    "bash:3, 6, {move_take}, 6, ILLEGAL",
    "fibonacci, 12, {move_take}, 1, ",
    "fibonacci, 12, {move_take}, 2, BLUNDER",
    "staircase, 2 1 3, {move_pile} {move_take}, 2 1, ",
    "wythoff, 4 6, {after}, 5 3, ",
    "kayles, 5, {after}, 2 2, ",
    "kayles, 5, {move_at} {move_take}, 2 1, BLUNDER",
    "kayles, 5, {move_at} {move_take}, 5 2, ILLEGAL",
    "kayles, 5, {move_at} {move_take}, 2 3, ILLEGAL",
    "kayles, 1 3, {move_pile} {move_at} {move_take}, 2 2 1, BLUNDER",
    "kayles, 1 3, {move_pile} {move_at} {move_take}, 2 2 2, ",
  })
  void theFirstMoveIsJudged(
      String rules, String piles, String format, String move, Verdict verdict) {
    Match match = match(position(rules, numbers(piles)), format);
    assertThat(match.hear("first")).isNull();
    String reply = match.hear(move);
    assertThat(match.judgement().verdict()).isEqualTo(verdict);
    assertThat(reply == null).isEqualTo(verdict != null);
  }

  @ParameterizedTest
  @CsvSource({"nim, second, ", "nim, first, WRONG_ANSWER", "misere-nim, first, "})
  void aGameWithNoMoveIsOverAtOnce(String rules, String winner, Verdict verdict) {
    Match match = match(position(rules, 0), MoveFormat.USUAL);
    assertThat(match.hear(winner)).isNull();
    assertThat(match.isOver()).isTrue();
    assertThat(match.judgement().verdict()).isEqualTo(verdict);
  }

  /** The solver is not blamed for a move that it had no way to tell. */
  @ParameterizedTest
  @CsvSource({
    "kayles, 5, {move_pile} {move_take}, cannot tell the move 1:2+2",
    "wythoff, 4 6, {move_pile} {move_take}, cannot tell the move 1:3 2:5",
    "nim, 1 2, {move_take}, cannot tell the move 2:1",
    "staircase, 3, {move_at} {move_take}, cannot tell the moves",
    "pointing, 1, {after}, cannot be played",
    "pointing:pointer, 1 5, {after}, cannot be played",
  })
  void whatCannotBePlayedIsRefused(String rules, String piles, String format, String message) {
    assertThatThrownBy(
            () -> {
              Match match = match(position(rules, numbers(piles)), format);
              Stream.of("first", "1 1 1").forEach(match::hear);
            })
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{move_pile}",
        "{grundy} {move_take}",
        "{move_take} {after}",
        "{move_take} {move_take}",
        "{move_pile}{move_take}",
        "{move_pile} / {move_take}",
        "{move_take} |"
      })
  void aFormatThatTellsNoMoveIsRefused(String format) {
    assertThatThrownBy(() -> new MoveFormat(format)).isInstanceOf(UsageException.class);
  }

  @Test
  void aTranscriptKeepsItsStartAndItsEnd() {
    Transcript transcript = new Transcript();
    for (int line = 1; line <= 100; line++) {
      transcript.addSent(line + " " + "9".repeat(1000));
    }
    assertThat(transcript.toString())
        .startsWith("nimsum: 1 9")
        .contains("... 78 lines left out\nnimsum: 87 9", "nimsum: 100 9")
        .hasSizeLessThan(5000);
  }
}
