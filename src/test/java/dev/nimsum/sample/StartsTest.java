package dev.nimsum.sample;

import static dev.nimsum.sample.Played.texts;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.Gallery;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.file.RuleFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code GameContractTest} checks what play reaches in each game of piles. */
class StartsTest {
  private static final String EMPTY = "..../..../....";
  private static final String HUGE = "1000000000000";

  private static final Rulebook RULEBOOK =
      new Rulebook(
          UserRules.NONE
              .withGame("cram", Gallery.file("cram"))
              .withGame("euclid", Gallery.file("euclid"))
              .withGame(
                  "cycle", RuleFile.compile("cycle", "void part(long n) { move(n % 3 + 1); }"))
              .withGame(
                  "odd",
                  RuleFile.compile(
                      "odd",
                      """
                      void part(long n) { move(n - 1); }
                      long[] legalize(long[] p) { return Arrays.stream(p).map(n -> n | 1).toArray(); }"""))
              .withGame(
                  "erase",
                  RuleFile.compile(
                      "erase",
                      """
                      void board(char[][] b) {
                        for (char[] row : b) for (int c = 0; c < row.length; c++) {
                          if (row[c] == ';') { row[c] = ','; move(b); row[c] = ';'; }
                        }
                      }""")));

  private static List<Played> make(String variant, int rows, String flags, String... starts) {
    return Played.rows(RULEBOOK, variant, rows, flags, starts);
  }

  private static double share(List<Played> rows, Predicate<Played> test) {
    return (double) rows.stream().filter(test).count() / rows.size();
  }

  /** The moves of Cram, on the text of boards that are all as wide. */
  private static List<String> dominoes(String boards) {
    List<String> options = new ArrayList<>();
    for (int at = 0; at < boards.length(); at++) {
      for (int other : new int[] {at + 1, at + boards.indexOf('/') + 1}) {
        if (other < boards.length()
            && boards.charAt(at) == '.'
            && boards.charAt(other) == '.'
            && !boards.substring(at, other).contains("+")) {
          char[] cells = boards.toCharArray();
          cells[at] = '#';
          cells[other] = '#';
          options.add(new String(cells));
        }
      }
    }
    return options;
  }

  /** Adds each position that play reaches, with whether it is lost. */
  private static boolean search(String boards, boolean isMisere, Map<String, Boolean> lost) {
    if (!lost.containsKey(boards)) {
      List<String> options = dominoes(boards);
      boolean wins = isMisere && options.isEmpty();
      for (String option : options) {
        wins |= search(option, isMisere, lost);
      }
      lost.put(boards, !wins);
    }
    return lost.get(boards);
  }

  private static List<Played> reachable(String start, boolean isMisere) {
    Map<String, Boolean> lost = new HashMap<>();
    search(start, isMisere, lost);
    return lost.entrySet().stream()
        .map(each -> new Played(each.getKey(), each.getValue()))
        .toList();
  }

  /** The least of a board's mirror images, for one that is not square. */
  private static String standard(String board) {
    List<String> rows = Arrays.asList(board.split("/"));
    Collections.reverse(rows);
    String flipped = String.join("/", rows);
    return Collections.min(List.of(board, flipped, reverse(board), reverse(flipped)));
  }

  private static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  @ParameterizedTest
  @CsvSource({"cram," + EMPTY, "misere-cram," + EMPTY, "cram,.../.#.+.../..."})
  void boardsAreThoseThatASearchReaches(String variant, String start) {
    List<Played> all = reachable(start, variant.startsWith("misere"));
    assertThat(make(variant, 1, "exhaustive", start)).hasSameSizeAs(all).hasSameElementsAs(all);
    for (String flags : List.of("", "half", "half near", "edge", "thorough", "half thorough")) {
      List<Played> rows = make(variant, 300, flags, start);
      assertThat(rows).as(flags).isSubsetOf(all);
      if (flags.contains("half")) {
        assertThat(share(rows, Played::isLost)).as(flags).isEqualTo(0.5);
      }
    }
  }

  @Test
  void everyPlyIsAsLikelyAndSoIsEveryMove() {
    Map<Long, List<Played>> byPly =
        make("cram", 20_000, "", EMPTY).stream()
            .collect(groupingBy(row -> row.text().chars().filter(cell -> cell == '#').count() / 2));
    // Every game has four plies or more, and none has more than six.
    for (long ply = 0; ply <= 4; ply++) {
      assertThat(byPly.get(ply)).hasSizeBetween(20_000 / 7, 20_000 / 5);
    }
    Map<String, Long> firstMoves =
        byPly.get(1L).stream().collect(groupingBy(Played::text, counting()));
    assertThat(firstMoves).containsOnlyKeys(dominoes(EMPTY));
    assertThat(firstMoves.values()).allMatch(count -> count > 140 && count < 240);
  }

  @Test
  void aRangeOfMovesCountsAsAllOfThem() {
    // The first move is in the larger pile 9 times in 10, so far more rows have only that changed.
    List<Played> rows = make("nim", 4000, "", "900000000000 100000000000");
    double larger = share(rows, row -> row.text().matches("\\[(?!9000000000).*, 100000000000]"));
    double smaller = share(rows, row -> row.text().matches("\\[900000000000, (?!1000000000).*]"));
    assertThat(larger).isGreaterThan(8 * smaller);
    assertThat(smaller).isPositive();
  }

  @Test
  void distinctBoardsAreNoMirrorImagesAndTheLastOfThemIsFound() {
    List<String> classes =
        texts(reachable(EMPTY, false)).stream().map(StartsTest::standard).distinct().toList();
    for (String flags : List.of("exhaustive distinct", "distinct")) {
      assertThat(texts(make("cram", classes.size(), flags, EMPTY)))
          .map(StartsTest::standard)
          .containsExactlyInAnyOrderElementsOf(classes);
    }
    assertThatThrownBy(() -> make("cram", classes.size() + 1, "distinct", EMPTY))
        .hasMessageContainingAll("cram from start '" + EMPTY, "only " + classes.size() + " in all");
    assertThat(make("cram", 1, "exhaustive distinct", "..+.../.#.", "../#./..+./.", "../.#/..+.."))
        .hasSameSizeAs(make("cram", 1, "exhaustive distinct", "..+.../.#."));
  }

  @Test
  void boardsThatAreNotClaimedSymmetricAreNotTurned() {
    assertThat(texts(make("erase", 1, "exhaustive distinct", ";;")))
        .containsExactly(";;", ",;", ";,", ",,");
  }

  @Test
  void aSemicolonPartsStartsWhereItCanBeNoCell() {
    assertThat(texts(make("erase", 3, "thorough", "a;|;; ; ;;; b; / c;")))
        .containsExactly("a;/;;", ";;", "b;/c;");
    assertThat(texts(make("nim", 3, "thorough", "1,2;3", "[]")))
        .containsExactly("[1, 2]", "[3]", "[]");
  }

  @ParameterizedTest
  @CsvSource({"nim,2", "misere-nim,3", "wythoff,2", "moore:2,3", "staircase,4"})
  void hugePilesGiveRowsOfEveryMagnitudeWithEitherWinner(String variant, int piles) {
    List<Played> rows = make(variant, 400, "half", (HUGE + " ").repeat(piles));
    Predicate<Played> isLarge = row -> Arrays.stream(row.piles()).anyMatch(pile -> pile > 1 << 20);
    assertThat(share(rows, Played::isLost)).isEqualTo(0.5);
    assertThat(share(rows, isLarge.and(Played::isLost))).isGreaterThan(0.15);
    assertThat(share(rows, isLarge.negate())).isGreaterThan(0.1);
  }

  @Test
  void everyOneOfManyPilesIsPlayedIn() {
    List<Played> rows = make("nim", 300, "", "1 ".repeat(100));
    for (int pile = 0; pile < 100; pile++) {
      int index = pile;
      assertThat(share(rows, row -> row.piles()[index] == 0)).isBetween(0.35, 0.65);
    }
    assertThat(make("lasker", 20, "half", HUGE)).anyMatch(row -> row.piles().length > 100);
  }

  @Test
  void lostRowsAreNotMostlyFinishedGames() {
    assertThat(share(make("nim", 1000, "half", "10 10 10"), row -> row.text().equals("[0, 0, 0]")))
        .isBetween(0.01, 0.15);
  }

  @Test
  void aNearMissIsOneMoveFromALostPosition() {
    // The lost positions are pairs of equal piles, so no row has more than 7 in its first.
    assertThat(make("nim", 200, "half near", "1000 7")).allMatch(row -> row.piles()[0] <= 7);
  }

  @Test
  void edgeCasesAreTheFirstAndLastPositionsOfAGame() {
    Predicate<Played> isEdge = row -> row.piles()[0] < 2 || row.piles()[0] > 198;
    assertThat(share(make("subtraction:1", 1000, "edge", "200"), isEdge)).isBetween(0.22, 0.31);
  }

  @Test
  void longGamesAndLongListsOfMovesAreCutShort() {
    assertThat(make("subtraction:1", 200, "", HUGE))
        .allMatch(row -> row.piles()[0] >= Long.parseLong(HUGE) - 1000)
        .anyMatch(row -> row.piles()[0] < Long.parseLong(HUGE) - 900);
    assertThat(make("euclid", 5, "", HUGE + " 1"))
        .allMatch(row -> row.piles()[1] == 1)
        .anyMatch(row -> row.piles()[0] < Long.parseLong(HUGE));
  }

  @Test
  void whatTheRulesWouldRejectIsPlayedThroughButIsNoRow() {
    for (String flags : List.of("", "exhaustive", "exhaustive distinct")) {
      assertThat(texts(make("odd", 100, flags, "5"))).containsOnly("[5]", "[3]", "[1]");
    }
    String most = Long.toString(Long.MAX_VALUE);
    assertThat(texts(make("staircase", 200, "", most + " " + most + " " + most)))
        .noneMatch(text -> text.contains("-"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pointing", "misere-pointing:pointer"})
  void aTurnOfPointingTakesFromAnyPile(String variant) {
    assertThat(texts(make(variant, 200, "half", "2 1")))
        .containsOnly("[2, 1]", "[1, 1]", "[0, 1]", "[2, 0]", "[1, 0]", "[0, 0]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          cram | ../... | | start is '../...', which is no position of cram: the board '../...' is ragged
          nim | ../.. | | start is '../..', which is no position of nim
          nim | 1 2; | | start is empty; write a position
          wythoff | 1 2 3 | | start is '1 2 3', which is no position of wythoff
          odd | 4 | | its legalize makes [5] of it
          cycle | 1 | | cycle
          grundy | 1000000000000 | | start is [1000000000000], but
          nim | 0 | half | nim from start [0] reaches no winning position
          nim | 9 | half near | reaches no nearly losing position
          nim | 9 | half distinct | needs 5 distinct losing positions, but there are only 1
          nim | 1000000000000 5 | exhaustive | more than 1,000,000 positions
          """)
  void aStartThatCannotServeIsRefused(String variant, String start, String flags, String message) {
    assertThatThrownBy(() -> make(variant, 10, String.valueOf(flags), start))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }
}
