package dev.nimsum.game;

import static dev.nimsum.game.GameTree.boundedBy;
import static dev.nimsum.game.GameTree.breaking;
import static dev.nimsum.game.GameTree.octal;
import static dev.nimsum.game.GameTree.replacing;
import static dev.nimsum.game.GameTree.taking;
import static dev.nimsum.game.GameTree.takingAtOnce;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.max;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.builtin.MisereSubtraction;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.notation.MoveText;
import dev.nimsum.play.Game;
import dev.nimsum.play.Grade;
import dev.nimsum.play.Label;
import dev.nimsum.play.LegalMove;
import dev.nimsum.rules.FirstOptions;
import dev.nimsum.rules.Move;
import dev.nimsum.sample.Played;
import dev.nimsum.solve.GameSolver;
import dev.nimsum.solve.Limits;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.PooledSolver;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.solve.SumKind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds every registered game to a search of its game tree. A new game needs a line in cases(). */
class GameContractTest {
  private static final String EDGES = "from,to\n0,1\n0,2\n2,3\n5,0\n5,2\n5,3\n5,2\n6,5\n6,1\n";
  private static final Map<Integer, List<Integer>> SUCCESSORS =
      Map.of(0, List.of(1, 2), 2, List.of(3), 5, List.of(0, 2, 3), 6, List.of(5, 1));
  private static final List<Integer> USUAL = List.of(0, 22, 11, 5, 3);

  private static final String SLIDE =
      """
    void position(long[] p) {
      for (int i = 0; i < p.length; i++) for (int twice = 0; twice < 2 && p[i] > 0; twice++) {
        long[] q = p.clone();
        q[i]--;
        if (i > 0) q[i - 1]++;
        move(q);
        move(Arrays.copyOf(p, i));
      }
    }""";

  private static Rulebook rulebook;

  /** Entry n of {@code largest} bounds the piles of positions with n piles; -1 leaves them out. */
  record Case(String name, GameTree tree, List<Integer> largest) {
    Case(String name, GameTree tree) {
      this(name, tree, USUAL);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  @BeforeAll
  static void readGraph() throws IOException {
    Graph graph = GraphFile.read("edges", new ByteArrayInputStream(EDGES.getBytes(UTF_8)));
    rulebook =
        new Rulebook(
            UserRules.NONE
                .with(new Limits(20_000, 1 << 20))
                .withGraph("small", graph)
                .withGame("hex", Gallery.file("hexadecimal"))
                .withGame("tokens", Gallery.file("tokens"))
                .withGame("turtles", Gallery.file("mock-turtles"))
                .withGame("t-wythoff", Gallery.file("t-wythoff"))
                .withGame("slide", RuleFile.compile("slide", SLIDE)));
  }

  static Stream<Case> cases() {
    List<Integer> few = List.of(0, 14, 8, 4);
    List<Integer> one = List.of(0, 150);
    return Stream.of(
        new Case("nim", taking(t -> true)),
        new Case("staircase", GameTree.staircase(0), List.of(0, 9, 7, 4, 2, 1)),
        new Case("staircase:ground", GameTree.staircase(1), List.of(0, 9, 7, 4, 2, 1)),
        new Case("subtraction:2,5", taking(t -> t == 2 || t == 5)),
        new Case("subtraction:1,4,10", taking(Set.of(1, 4, 10)::contains), List.of(0, 99, 30)),
        new Case("subtraction:1", taking(t -> t == 1)),
        new Case("subtraction:3..7", taking(t -> t >= 3 && t <= 7), List.of(0, 60, 24, 8)),
        new Case("subtraction:4", taking(t -> t == 4)),
        new Case("subtraction:2..9223372036854775807", taking(t -> t >= 2)),
        new Case("misere-subtraction:2,5", taking(t -> t == 2 || t == 5).misere(), few),
        new Case("misere-subtraction:2..9000000", taking(t -> t >= 2).misere(), few),
        new Case("misere-kayles", octal("0.77").misere(), few),
        new Case("misere-octal:0.07", octal("0.07").misere(), few),
        new Case("misere-staircase", GameTree.staircase(0).misere(), List.of(0, 9, 5, 3)),
        new Case("misere-fibonacci", GameTree.fibonacci().misere(), List.of(-1, 40, 12)),
        new Case(
            "misere-moore:2",
            takingAtOnce((piles, takes) -> changed(takes) <= 2).misere(),
            List.of(0, 6, 4, 3)),
        new Case("misere-wythoff", wythoff().misere(), List.of(-1, -1, 12)),
        new Case("hex:7,7", octal("0.77"), few),
        new Case("misere-hex:1,3,7", octal("0.137").misere(), few),
        new Case(
            "turtles",
            breaking((pile, parts) -> parts.get(0) == 0 || parts.get(0) < parts.get(1)),
            List.of(0, 7, 5, 3)),
        new Case("tokens:0,1,0,2,2,3,5,0,5,2,5,3,5,2,6,5,6,1", graph(), List.of(0, 9, 7, 6)),
        new Case("t-wythoff:1", wythoff().writingPositions(), List.of(-1, -1, 12)),
        new Case("misere-t-wythoff:1", wythoff().writingPositions().misere(), List.of(-1, -1, 9)),
        new Case("slide", GameTree.ofPositions(GameContractTest::slides), List.of(0, 6, 4, 3)),
        new Case("bash:3", taking(t -> t <= 3)),
        new Case("bash:9223372036854775807", taking(t -> true)),
        new Case("subtraction:squares", taking(t -> Math.sqrt(t) % 1 == 0), List.of(0, 150, 30)),
        new Case(
            "subtraction:primes",
            taking(t -> BigInteger.valueOf(t).isProbablePrime(30)),
            List.of(0, 150, 30)),
        new Case("subtraction:fibonacci", taking(Set.of(1, 2, 3, 5, 8, 13, 21)::contains)),
        new Case("split", breaking((pile, parts) -> true), List.of(0, 5, 4, 3)),
        new Case("misere-nim", taking(t -> true).misere()),
        new Case("misere-subtraction:1", taking(t -> t == 1).misere()),
        new Case("misere-subtraction:1,2", taking(t -> t <= 2).misere()),
        new Case("misere-subtraction:1..4", taking(t -> t <= 4).misere()),
        new Case("misere-subtraction:3,7", taking(t -> t == 3 || t == 7).misere(), one),
        new Case("misere-subtraction:squares", taking(t -> Math.sqrt(t) % 1 == 0).misere(), one),
        new Case("octal:0.156", octal("0.156"), few),
        new Case("octal:4.305", octal("4.305"), few),
        new Case("octal:4.0", octal("4.0"), few),
        new Case("octal:0.0", octal("0.0"), few),
        new Case("kayles", octal("0.77"), few),
        new Case("dawson-chess", octal("0.137"), few),
        new Case("dawson-kayles", octal("0.07"), few),
        new Case("officers", octal("0.6"), few),
        new Case(
            "grundy",
            breaking((pile, parts) -> sum(parts) == pile && 2 * parts.get(0) != pile),
            few),
        new Case("lasker", breaking((pile, parts) -> parts.get(0) == 0 || sum(parts) == pile), few),
        new Case("moore:1", takingAtOnce((piles, takes) -> changed(takes) <= 1), few),
        new Case(
            "moore:2", takingAtOnce((piles, takes) -> changed(takes) <= 2), List.of(0, 9, 7, 6, 3)),
        new Case(
            "moore:3",
            takingAtOnce((piles, takes) -> changed(takes) <= 3),
            List.of(0, 9, 7, 4, 4, 2)),
        new Case("moore:9223372036854775807", takingAtOnce((piles, takes) -> true), few),
        new Case(
            "greedy",
            takingAtOnce(
                (piles, takes) ->
                    changed(takes) == 1 && piles.get(takes.indexOf(max(takes))).equals(max(piles))),
            List.of(0, 9, 7, 4, 3, 2)),
        new Case("wythoff", wythoff(), List.of(-1, -1, 21)),
        new Case("fibonacci", GameTree.fibonacci(), List.of(-1, 150, 36)),
        new Case("graph:small", graph(), List.of(0, 9, 7, 6)),
        new Case(
            "thirds",
            replacing(
                n ->
                    Stream.of(
                            List.of(n - 1),
                            List.of(n / 2),
                            List.of(n / 3, (n + 1) / 3, (n + 2) / 3))
                        .filter(parts -> n > 0 && max(parts) < n)
                        .toList()),
            few));
  }

  private static GameTree wythoff() {
    return takingAtOnce((piles, takes) -> changed(takes) == 1 || takes.get(0).equals(takes.get(1)))
        .ordered();
  }

  private static GameTree graph() {
    return replacing(
            node -> SUCCESSORS.getOrDefault(node, List.of()).stream().map(List::of).toList())
        .ordered();
  }

  private static List<List<Integer>> slides(List<Integer> piles) {
    List<List<Integer>> options = new ArrayList<>();
    for (int i = 0; i < piles.size(); i++) {
      int from = i;
      if (piles.get(i) > 0) {
        options.add(piles.subList(0, i));
        options.add(
            IntStream.range(0, piles.size())
                .mapToObj(j -> piles.get(j) + (j == from ? -1 : j == from - 1 ? 1 : 0))
                .toList());
      }
    }
    return options;
  }

  private static int sum(List<Integer> parts) {
    return parts.get(0) + parts.get(1);
  }

  private static long changed(List<Integer> takes) {
    return takes.stream().filter(take -> take > 0).count();
  }

  private static long[] array(List<Integer> piles) {
    return piles.stream().mapToLong(Integer::longValue).toArray();
  }

  private static List<List<Integer>> positions(List<Integer> largest) {
    return IntStream.range(0, largest.size())
        .filter(count -> largest.get(count) >= 0)
        .mapToObj(count -> boundedBy(nCopies(count, largest.get(count))))
        .flatMap(List::stream)
        .toList();
  }

  @Test
  void everyRegisteredVariantIsCovered() {
    // Pointing has two kinds of turn, and its own search below.
    assertThat(
            Stream.concat(Stream.of("pointing"), cases().map(each -> each.name.split(":", -1)[0])))
        .containsAll(new Rulebook().variants().stream().map(Variant::name).toList());
  }

  @ParameterizedTest
  @MethodSource("cases")
  void agreesWithTheGameTree(Case each) {
    Game game = rulebook.find(each.name, null);
    for (List<Integer> position : positions(each.largest)) {
      long[] piles = array(position);
      int expected = each.tree.value(position);
      Map<String, List<Integer>> legal = each.tree.moves(position);
      List<String> winning =
          legal.keySet().stream().filter(move -> each.tree.value(legal.get(move)) == 0).toList();

      // The position sits inside a longer array, as it does in a job.
      long[] padded = new long[piles.length + 2];
      Arrays.fill(padded, 3);
      System.arraycopy(piles, 0, padded, 1, piles.length);
      long value = game.evaluate(padded, 1, 1 + piles.length);
      assertEquals(game.hasGrundy() ? expected : Math.min(expected, 1), value, position::toString);
      MoveList moves =
          new BatchOfOne(Scrutiny.EVERY_ROW)
              .label(game, padded, 1, 1 + piles.length)
              .findMoves(1000)
              .moves();
      if (each.name.contains("moore")) {
        assertThat(moves.toList()).as("%s", position).containsExactlyInAnyOrderElementsOf(winning);
      } else {
        assertEquals(winning, moves.toList(), position::toString);
      }

      MoveList first = Labels.of(game, piles, 1).moves();
      assertEquals(moves.toList().stream().limit(1).toList(), first.toList(), position::toString);
      assertEquals(winning.size() > 1, first.truncated(), position::toString);
      checkRemovals(game, piles, moves);
      assertThat(game.solver().explain(piles))
          .last()
          .asString()
          .contains(expected == 0 ? "loses" : "wins");
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void listsTheOptionsOfTheGameTree(Case each) {
    Game game = rulebook.find(each.name, null);
    for (List<Integer> position : positions(each.largest)) {
      long[] piles = array(position);
      Map<String, List<Integer>> listed = new LinkedHashMap<>();
      for (int index = 0; index < game.form().parts().countIn(piles.length); index++) {
        for (Move move : FirstOptions.of(game.rules(), piles, index, 10_000, any -> true)) {
          listed.put(
              MoveText.of(move),
              Arrays.stream(game.rules().play(piles, move)).mapToObj(Math::toIntExact).toList());
        }
      }
      Map<String, List<Integer>> legal = each.tree.moves(position);
      assertEquals(legal, listed, position::toString);
      if (!each.name.contains("moore")) {
        assertEquals(List.copyOf(legal.keySet()), List.copyOf(listed.keySet()), position::toString);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void winningMovesFollowFromTheOptionsAlone(Case each) {
    Game game = rulebook.find(each.name, null);
    Game plain = new Game(new WithoutShortcuts(game.solver()));
    for (List<Integer> position : positions(each.largest)) {
      Map<String, List<Integer>> legal = each.tree.moves(position);
      Set<String> winning = new HashSet<>(legal.keySet());
      winning.removeIf(move -> each.tree.value(legal.get(move)) != 0);
      MoveList moves = Labels.of(plain, array(position), 1000).moves();
      assertEquals(winning, Set.copyOf(moves.toList()), position::toString);
      checkRemovals(game, array(position), moves);
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void addedColumnsAgreeWithTheGameTree(Case each) {
    Game game = rulebook.find(each.name, null);
    for (List<Integer> position : positions(each.largest)) {
      Map<String, List<Integer>> legal = each.tree.moves(position);
      List<String> expected =
          legal.entrySet().stream()
              .map(
                  move ->
                      "{move=%s, piles=%s, wins=%s}"
                          .formatted(
                              move.getKey(),
                              move.getValue(),
                              each.tree.value(move.getValue()) == 0))
              .toList();
      Label label = label(game, array(position), 10_000);
      List<String> listed =
          ((List<?>) LabelColumn.LEGAL_MOVES.of(label)).stream().map(Object::toString).toList();

      assertEquals(Set.copyOf(expected), Set.copyOf(listed), position::toString);
      assertEquals(
          List.of(
              (long) legal.size(),
              expected.stream().filter(move -> move.endsWith("true}")).count(),
              (long) each.tree.plies(position),
              false),
          Stream.of(
                  LabelColumn.LEGAL_COUNT,
                  LabelColumn.WINNING_COUNT,
                  LabelColumn.PLIES,
                  LabelColumn.LEGAL_MOVES_TRUNCATED)
              .map(column -> column.of(label))
              .toList(),
          position::toString);
      if (each.name.matches("nim|misere-nim|moore.*|greedy|wythoff") && !legal.isEmpty()) {
        long leastTake =
            legal.entrySet().stream()
                .filter(
                    move -> !move.getKey().contains(" ") && each.tree.value(move.getValue()) == 0)
                .mapToLong(
                    move ->
                        Arrays.stream(array(position)).sum()
                            - Arrays.stream(array(move.getValue())).sum())
                .min()
                .orElse(each.tree.value(position) == 0 ? 0 : -1);
        assertEquals(leastTake, label.leastTake(), position::toString);
      }
      LegalMove.Listing few = label(game, array(position), 3).legalMoves();
      assertEquals(
          listed.stream().limit(3).toList(),
          few.moves().stream().map(move -> move.fields().toString()).toList(),
          position::toString);
      assertEquals(legal.size() > 3, few.truncated(), position::toString);
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void playFromAStartReachesWhatTheTreeDoes(Case game) {
    // In some games a pile doubles at each move.
    List<Integer> start = game.name.matches("split|turtles") ? List.of(3, 2) : List.of(5, 3);
    Set<List<Integer>> reached = new HashSet<>(Set.of(start));
    for (Deque<List<Integer>> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
      game.tree.moves(open.pop()).values().stream().filter(reached::add).forEach(open::push);
    }
    Set<Played> all = new HashSet<>();
    reached.forEach(piles -> all.add(new Played(piles.toString(), game.tree.value(piles) == 0)));
    assertThat(Played.rows(rulebook, game.name, 1, "exhaustive", start.toString()))
        .hasSameSizeAs(all)
        .matches(all::containsAll);
    List<Played> drawn = Played.rows(rulebook, game.name, 300, "thorough", start.toString());
    assertThat(drawn).allMatch(all::contains);
    assertThat(Set.copyOf(drawn)).hasSizeGreaterThan(Math.min(all.size(), 100) / 2);
  }

  private static Label label(Game game, long[] piles, int maxMoves) {
    return new BatchOfOne(List.of(), Scrutiny.EVERY_ROW, maxMoves)
        .label(game, piles, 0, piles.length);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void gradesThePositionAfterAMove(Case each) {
    Game game = rulebook.find(each.name, null);
    List<List<Integer>> all = positions(each.largest);
    Random random = new Random(4);
    for (int round = 0; round < 40; round++) {
      List<Integer> position = all.get(random.nextInt(all.size()));
      Collection<List<Integer>> legal = each.tree.moves(position).values();
      for (List<Integer> after : legal) {
        Grade expected =
            each.tree.value(position) == 0
                ? Grade.LOST
                : each.tree.value(after) == 0 ? Grade.OPTIMAL : Grade.BLUNDER;
        assertEquals(
            expected,
            game.grade(array(position), Move.to(array(after))),
            () -> position + " " + after);
        List<Integer> shuffled = new ArrayList<>(after);
        Collections.shuffle(shuffled, new Random(round));
        if (game.form().ignoresOrder()) {
          assertEquals(
              expected,
              game.grade(array(position), Move.to(array(shuffled))),
              () -> position + " " + shuffled);
        }
      }
      Set<List<Integer>> reachable =
          legal.stream().map(GameContractTest::stones).collect(Collectors.toSet());
      for (List<Integer> other :
          all.subList(0, each.name.contains("fibonacci") ? 0 : Math.min(all.size(), 200))) {
        if (!reachable.contains(stones(other))) {
          assertEquals(
              Grade.ILLEGAL,
              game.grade(array(position), Move.to(array(other))),
              () -> position + " " + other);
        }
      }
    }
  }

  @Test
  void aFibonacciLogMayLeaveOutTheSecondNumber() {
    Game game = rulebook.find("fibonacci", null);
    assertEquals(Grade.OPTIMAL, game.grade(new long[] {10, 4}, Move.to(new long[] {8})));
    assertEquals(Grade.BLUNDER, game.grade(new long[] {10, 4}, Move.to(new long[] {7})));
    assertEquals(Grade.ILLEGAL, game.grade(new long[] {10, 4}, Move.to(new long[] {5})));
  }

  @Test
  void aSearchEndsHoweverManyMovesThereAre() {
    Game greedy = rulebook.find("misere-greedy", null);
    assertEquals(1, greedy.evaluate(new long[] {2}));
    assertEquals(1, greedy.evaluate(new long[] {1_000_000_000_000_000_000L}));
    long[] ones = LongStream.generate(() -> 1).limit(42).toArray();
    assertEquals(0, rulebook.find("misere-moore:40", null).evaluate(ones));
    Game infinite = rulebook.find("misere-subtraction:fibonacci", null);
    assertEquals(
        Reason.SEARCH_LIMIT,
        assertThrows(Rejection.class, () -> infinite.evaluate(new long[] {701_408_734, 1}))
            .reason());
  }

  @Test
  void greedyListsTheMovesOfAMillionPiles() {
    long[] piles = LongStream.range(0, 1_000_000).map(i -> i == 500_000 ? 2 : 1).toArray();
    Label label = label(rulebook.find("greedy", null), piles, 9);
    assertEquals(2, label.legalCount());
    assertEquals(
        List.of("500001:0", "500001:1"),
        label.legalMoves().moves().stream().map(legal -> MoveText.of(legal.move())).toList());
  }

  @Test
  void aUsersClassIsSearchedPastItsTable() {
    Rulebook shortTables = new Rulebook(UserRules.NONE.with(new Limits(10, 1 << 20)));
    GameTree tree = cases().filter(each -> each.name.equals("thirds")).findAny().orElseThrow().tree;
    assertEquals(
        tree.value(List.of(14)), shortTables.find("thirds", null).evaluate(new long[] {14}));
  }

  @Test
  void aListOfMovesEndsWhereItsTextIsTooLong() {
    MoveList moves =
        Labels.of(rulebook.find("greedy", null), new long[] {1L << 40, 1L << 40, 1L << 40}, 1 << 30)
            .moves();
    int length = moves.toList().stream().mapToInt(String::length).sum();
    assertThat(length)
        .isBetween(MoveList.LONGEST_TEXT, MoveList.LONGEST_TEXT + "1:1999999".length() - 1);
    assertThat(moves.truncated()).isTrue();
  }

  private static List<Integer> stones(List<Integer> piles) {
    return piles.stream().filter(pile -> pile > 0).sorted().toList();
  }

  /** Past the game tree's reach, arithmetic must count the moves that are listed. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "split",
        "lasker",
        "kayles",
        "octal:4.0",
        "greedy",
        "moore:2",
        "subtraction:40..170"
      })
  void countsTheWinningMovesOfMiddlingPiles(String name) {
    Game game = rulebook.find(name, null);
    game.periodWithin(Long.MAX_VALUE);
    Random random = new Random(5);
    for (int round = 0; round < 200; round++) {
      long[] piles = random.longs(1 + round % 4, 0, 1 << (1 + round % 11)).toArray();
      assertEquals(
          Labels.of(game, piles, 1_000_000).moves().size(),
          label(game, piles, 1).winningCount(),
          () -> Arrays.toString(piles));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "nim, 1000000000000000000 1000000000000000000, 0, 2000000000000000000, 2000000000000000000",
    "bash:3, 1000000000000000001, 1, 3, 500000000000000001",
    "subtraction:100000000000..500000000000, 400000000000, 100000000000, 300000000001, 1",
    "wythoff, 0 1000000000000000000, 1, 1000000000000000000, 1"
  })
  void hugePilesCostNothing(String name, String position, long winning, long legal, long plies) {
    Label label =
        label(
            rulebook.find(name, null),
            Arrays.stream(position.split(" ", -1)).mapToLong(Long::parseLong).toArray(),
            3);
    assertEquals(
        List.of(winning, legal, plies, 3),
        List.of(
            label.winningCount(),
            label.legalCount(),
            label.plies(),
            label.legalMoves().moves().size()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"nim", "split", "lasker", "moore:3", "staircase"})
  void aCountThatOverflowsRejectsTheRow(String name) {
    Label label =
        label(rulebook.find(name, null), new long[] {1L << 62, 1L << 62, (1L << 62) - 5}, 1000);
    assertThat(label.legalMoves().moves()).hasSize(1000);
    assertThatThrownBy(label::legalCount)
        .isInstanceOf(Rejection.class)
        .hasMessageContaining("past 2^63-1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void pointingLastsAndEndsAsItsTurnsDo(boolean misere) {
    // The first number is the place, from 1, of the pile that is pointed at, or 0 before the first
    // pointing.
    GameTree tree =
        GameTree.ofPositions(
            state -> {
              List<List<Integer>> options = new ArrayList<>();
              int pointed = state.get(0);
              for (int left = 0; left < (pointed == 0 ? 1 : state.get(pointed)); left++) {
                List<Integer> next = new ArrayList<>(state);
                next.set(pointed, left);
                next.set(0, 0);
                if (pointed > 0 && isEmpty(next)) {
                  options.add(List.of(0));
                }
                for (int i = 1; i < next.size(); i++) {
                  if (next.get(i) > 0) {
                    next.set(0, i);
                    options.add(List.copyOf(next));
                  }
                }
              }
              return options;
            });
    GameTree played = misere ? tree.misere() : tree;
    Game pointer = rulebook.find((misere ? "misere-" : "") + "pointing:pointer", null);
    for (List<Integer> position : positions(List.of(-1, 6, 4, 3, 2))) {
      List<Integer> start = Stream.concat(Stream.of(0), position.stream()).toList();
      Label label = label(pointer, array(position), 10);
      assertEquals(played.plies(start), label.plies(), position::toString);
      assertEquals(
          isEmpty(position) ? !misere : played.value(start) != 0,
          label.firstWins(),
          position::toString);
      assertEquals(
          played.moves(start).values().stream().filter(next -> played.value(next) == 0).count(),
          label.winningCount(),
          position::toString);
    }
  }

  /** A game's rules and values, without its own way to find winning moves. */
  @SuppressWarnings("serial")
  private static final class WithoutShortcuts extends GameSolver {
    private final GameSolver solver;

    WithoutShortcuts(GameSolver solver) {
      super(solver.spec(), solver.sumKind());
      this.solver = solver;
    }

    @Override
    public long value(long[] piles, int from, int to) {
      return solver.value(piles, from, to);
    }

    @Override
    public List<String> explain(long[] piles) {
      return solver.explain(piles);
    }
  }

  /** Each would take years if it were looked for in a list of the options. */
  @ParameterizedTest
  @CsvSource({
    "nim, N, 1:N+1, false",
    "bash:1000000000000000, N, 1:999000000000000000, true",
    "bash:1000000000000000, N, 1:998999999999999999, false",
    "'subtraction:2,5', N, 1:999999999999999995, true",
    "'subtraction:2,5', N, 1:999999999999999996, false",
    "lasker, N, 1:400000000000000000+600000000000000000, true",
    "lasker, N, 1:400000000000000000+599999999999999999, false",
    "kayles, N, 1:400000000000000000+599999999999999998, true",
    "kayles, N, 1:400000000000000000+599999999999999997, false",
    "split, N, 1:999999999999999999+999999999999999999, true",
    "split, N, 1:5+N, false",
    "wythoff, N 999999999999999990, 1:15 2:5, true",
    "wythoff, N 999999999999999990, 1:15 2:6, false"
  })
  void checksAMoveOnAHugePile(String name, String position, String move, boolean legal) {
    String huge = "1000000000000000000";
    long[] piles =
        Arrays.stream(position.replace("N", huge).split(" ", -1))
            .mapToLong(Long::parseLong)
            .toArray();
    Grade grade = rulebook.find(name, null).grade(piles, MoveText.parse(move.replace("N", huge)));
    assertThat(grade != Grade.ILLEGAL).isEqualTo(legal);
  }

  private static void checkRemovals(Game game, long[] piles, MoveList moves) {
    for (int i = 0; i < moves.size(); i++) {
      String move = moves.toString(i);
      if (game.toString().matches(".*(staircase|graph|tokens).*") || !move.matches("\\d+:\\d+")) {
        assertEquals(List.of(-1, -1L), List.of(moves.pile(i), moves.take(i)));
      } else {
        assertEquals(move, moves.pile(i) + ":" + (piles[moves.pile(i) - 1] - moves.take(i)));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void gradesMovesAsTheGameTreeDoes(Case each) {
    Game game = rulebook.find(each.name, null);
    Random random = new Random(1);
    List<List<Integer>> positions = positions(each.largest);
    for (int round = 0; round < 100; round++) {
      List<Integer> position = positions.get(random.nextInt(positions.size()));
      Map<String, List<Integer>> legal = each.tree.moves(position);
      List<String> tried = new ArrayList<>(legal.keySet());
      for (int i = 0; i < 20; i++) {
        int a = random.nextInt(7);
        int b = random.nextInt(7);
        String pile = (1 + random.nextInt(position.size() + 1)) + ":";
        tried.addAll(
            List.of(
                pile + a,
                pile + (a + 1) + "+" + (a + b + 1),
                "1:" + a + " 2:" + b,
                pile + "point"));
      }
      for (String move : tried) {
        Grade expected = Grade.ILLEGAL;
        List<String> changes = new ArrayList<>(List.of(move.split(" ", -1)));
        for (int i = 0; i < position.size(); i++) {
          changes.remove((i + 1) + ":" + position.get(i));
        }
        if (game.rules().style().writesPositions() && !legal.containsKey(move)) {
          continue;
        }
        List<Integer> after = legal.get(String.join(" ", changes));
        if (after != null) {
          expected = each.tree.value(after) == 0 ? Grade.OPTIMAL : Grade.BLUNDER;
          expected = each.tree.value(position) == 0 ? Grade.LOST : expected;
        }
        assertEquals(
            expected,
            game.grade(array(position), MoveText.parse(move)),
            () -> position + " " + move);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void summariesOfPartsGiveTheOutcomeOfTheWhole(Case each) {
    Game game = rulebook.find(each.name, null);
    boolean pools = each.name.matches("misere-nim|misere-subtraction:1.*|moore.*|greedy");
    assertThat(game.solver().sumKind() == SumKind.POOLED).isEqualTo(pools);
    if (game.solver() instanceof PooledSolver pooled) {
      for (List<Integer> position : positions(each.largest)) {
        long[] piles = array(position);
        for (int cut = 0; cut <= piles.length; cut++) {
          long[] merged =
              pooled.merge(
                  pooled.summarize(piles, 0, cut), pooled.summarize(piles, cut, piles.length));
          assertEquals(
              Math.min(1, each.tree.value(position)), pooled.outcome(merged), position::toString);
        }
      }
    }
  }

  @Test
  void pointingAgreesWithItsGameTree() {
    Game pointer = rulebook.find("pointing:pointer", null);
    PooledSolver pooled = (PooledSolver) pointer.solver();
    Game taker = rulebook.find("pointing", null);
    Map<List<Integer>, List<String>> known = new HashMap<>();
    for (List<Integer> position : positions(List.of(0, 6, 5, 4, 3, 2))) {
      long[] piles = array(position);
      List<String> winning = winningPointings(position, known);
      long expected = isEmpty(position) || !winning.isEmpty() ? 1 : 0;
      assertEquals(expected, pointer.evaluate(piles), position::toString);
      assertEquals(1 - expected, taker.evaluate(piles), position::toString);
      assertEquals(
          IntStream.range(0, piles.length)
              .filter(i -> piles[i] > 0)
              .mapToObj(i -> (i + 1) + ":point")
              .toList(),
          IntStream.range(0, piles.length)
              .boxed()
              .flatMap(
                  i -> FirstOptions.of(pointer.rules(), piles, i, 10_000, any -> true).stream())
              .map(MoveText::of)
              .toList());
      assertEquals(winning, Labels.of(pointer, piles, 1000).moves().toList());
      assertEquals(0, Labels.of(taker, piles, 1000).moves().size());
      for (int i = 0; i < piles.length; i++) {
        String move = (i + 1) + ":point";
        Grade ifLegal =
            expected == 0 ? Grade.LOST : winning.contains(move) ? Grade.OPTIMAL : Grade.BLUNDER;
        assertEquals(
            piles[i] == 0 ? Grade.ILLEGAL : ifLegal, pointer.grade(piles, MoveText.parse(move)));
        long[] merged =
            pooled.merge(pooled.summarize(piles, 0, i), pooled.summarize(piles, i, piles.length));
        assertEquals(expected, pooled.outcome(merged));
      }
    }
  }

  private static boolean isEmpty(List<Integer> piles) {
    return piles.stream().allMatch(pile -> pile == 0);
  }

  private static List<String> winningPointings(
      List<Integer> piles, Map<List<Integer>, List<String>> known) {
    if (!known.containsKey(piles)) {
      List<String> winning = new ArrayList<>();
      for (int i = 0; i < piles.size(); i++) {
        boolean takerWins = false;
        for (int left = 0; left < piles.get(i); left++) {
          List<Integer> next = new ArrayList<>(piles);
          next.set(i, left);
          takerWins |= isEmpty(next) || !winningPointings(next, known).isEmpty();
        }
        if (piles.get(i) > 0 && !takerWins) {
          winning.add((i + 1) + ":point");
        }
      }
      known.put(piles, winning);
    }
    return known.get(piles);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nim",
        "staircase",
        "staircase:ground",
        "subtraction:2,5",
        "subtraction:3,70,131",
        "bash:1000000007",
        "split",
        "misere-nim",
        "misere-subtraction:1..6",
        "misere-subtraction:3,7",
        "kayles",
        "dawson-chess",
        "dawson-kayles",
        "octal:0.156",
        "octal:4.0",
        "lasker",
        "moore:1",
        "moore:3",
        "greedy",
        "wythoff",
        "fibonacci"
      })
  void everyMoveFromAHugePositionLeavesTheOpponentLost(String name) {
    Game game = rulebook.find(name, null);
    Random random = new Random(2);
    long largest = name.matches("split|lasker") ? 1L << 62 : Long.MAX_VALUE;
    int checked = 0;
    for (int round = 0; round < 150; round++) {
      int count = game.solver().sumKind() == SumKind.ALONE ? 1 + round % 2 : 1 + round % 6;
      count = name.equals("wythoff") ? 2 : game.solver() instanceof MisereSubtraction ? 1 : count;
      long[] piles = random.longs(count, 0, largest).toArray();
      piles[0] = round % 5 == 0 ? largest - round / 50 : piles[0];
      List<String> moves = Labels.of(game, piles, 20).moves().toList();
      assertEquals(game.evaluate(piles) == 0, moves.isEmpty(), () -> Arrays.toString(piles));
      assertThat(moves).doesNotHaveDuplicates();
      for (String text : moves) {
        Move move = MoveText.parse(text);
        assertEquals(
            Grade.OPTIMAL, game.grade(piles, move), () -> Arrays.toString(piles) + " " + text);
        assertEquals(0, game.evaluate(game.rules().play(piles, move)));
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(50);
  }

  /**
   * Past the game tree's reach, the shortcuts that find splits must miss none that trying finds.
   */
  @ParameterizedTest
  @ValueSource(strings = {"split", "lasker", "kayles", "dawson-chess", "octal:4.0", "octal:0.45"})
  void findsEverySplitOfAMiddlingPile(String name) {
    Game game = rulebook.find(name, null);
    game.periodWithin(Long.MAX_VALUE);
    Random random = new Random(3);
    for (int round = 0; round < 60; round++) {
      long pile = 1L + random.nextInt(name.equals("octal:0.45") ? 1500 : 400);
      long other = random.nextInt(400);
      List<String> expected = new ArrayList<>();
      for (long a = 1; a < pile; a++) {
        for (long b = name.equals("split") ? a : Math.max(a, pile - a - 3); b < pile; b++) {
          if ((game.pileValue(a) ^ game.pileValue(b)) == game.pileValue(other)
              && game.rules().allows(new long[] {pile}, Move.replacing(0, a, b))) {
            expected.add("1:" + a + "+" + b);
          }
        }
      }
      List<String> moves = Labels.of(game, new long[] {pile, other}, 10_000).moves().toList();
      assertEquals(expected, moves.stream().filter(move -> move.matches("1:.*\\+.*")).toList());
    }
  }
}
