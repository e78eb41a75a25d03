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
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.nimsum.game.catalog.GraphFile;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.Variant;
import dev.nimsum.game.catalog.Variants;
import dev.nimsum.game.rules.GraphGame;
import dev.nimsum.game.rules.MisereSubtraction;
import dev.nimsum.game.rules.Moore;
import dev.nimsum.game.rules.Staircase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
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
    rulebook = new Rulebook(20_000, Map.of("small", graph));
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
        new Case(
            "wythoff",
            takingAtOnce(
                (piles, takes) -> changed(takes) == 1 || takes.get(0).equals(takes.get(1))),
            List.of(-1, -1, 21)),
        new Case("fibonacci", GameTree.fibonacci(), List.of(-1, 150, 36)),
        new Case(
            "graph:small",
            replacing(
                    node ->
                        SUCCESSORS.getOrDefault(node, List.of()).stream().map(List::of).toList())
                .ordered(),
            List.of(0, 9, 7, 6)),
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
        .containsAll(new Variants().all().stream().map(Variant::name).toList());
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
      MoveList moves = new MoveList();
      moves.reset(1000);
      game.winningMoves(padded, 1, 1 + piles.length, value, moves);
      if (game instanceof Moore) {
        assertThat(moves.toList()).as("%s", position).containsExactlyInAnyOrderElementsOf(winning);
      } else {
        assertEquals(winning, moves.toList(), position::toString);
      }

      MoveList first = Label.of(game, piles, 1).moves();
      assertEquals(moves.toList().stream().limit(1).toList(), first.toList(), position::toString);
      assertEquals(winning.size() > 1, first.truncated(), position::toString);
      checkRemovals(game, piles, moves);
      assertThat(game.explain(piles)).last().asString().contains(expected == 0 ? "loses" : "wins");
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void listsTheOptionsOfTheGameTree(Case each) {
    Game game = rulebook.find(each.name, null);
    for (List<Integer> position : positions(each.largest)) {
      long[] piles = array(position);
      Map<String, List<Integer>> listed = new LinkedHashMap<>();
      for (int index = 0; index < piles.length; index++) {
        for (Move move : PositionOptions.list(game, piles, index)) {
          listed.put(
              move.toString(),
              Arrays.stream(game.play(piles, move)).mapToObj(Math::toIntExact).toList());
        }
      }
      Map<String, List<Integer>> legal = each.tree.moves(position);
      assertEquals(legal, listed, position::toString);
      if (!(game instanceof Moore)) {
        assertEquals(List.copyOf(legal.keySet()), List.copyOf(listed.keySet()), position::toString);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void winningMovesFollowFromTheOptionsAlone(Case each) {
    Game game = rulebook.find(each.name, null);
    Game plain = new WithoutShortcuts(game);
    for (List<Integer> position : positions(each.largest)) {
      Map<String, List<Integer>> legal = each.tree.moves(position);
      Set<String> winning = new HashSet<>(legal.keySet());
      winning.removeIf(move -> each.tree.value(legal.get(move)) != 0);
      MoveList moves = Label.of(plain, array(position), 1000).moves();
      assertEquals(winning, Set.copyOf(moves.toList()), position::toString);
      checkRemovals(game, array(position), moves);
    }
  }

  /** A game's rules and values, without its own way to find winning moves. */
  @SuppressWarnings("serial")
  private static final class WithoutShortcuts extends Game {
    private final Game game;

    WithoutShortcuts(Game game) {
      super(game.variant(), game.params(), game.sumKind(), game.form());
      this.game = game;
    }

    @Override
    protected void listOptions(long[] piles, int index, PositionOptions out) {
      game.listOptions(piles, index, out);
    }

    @Override
    public long evaluate(long[] piles, int from, int to) {
      return game.evaluate(piles, from, to);
    }

    @Override
    public long[] play(long[] piles, Move move) {
      return game.play(piles, move);
    }

    @Override
    public boolean takesStones() {
      return game.takesStones() && !(game instanceof Staircase);
    }

    @Override
    public List<String> explain(long[] piles) {
      return game.explain(piles);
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
    Grade grade = rulebook.find(name, null).grade(piles, Move.parse(move.replace("N", huge)));
    assertThat(grade != Grade.ILLEGAL).isEqualTo(legal);
  }

  private static void checkRemovals(Game game, long[] piles, MoveList moves) {
    for (int i = 0; i < moves.size(); i++) {
      String move = moves.toString(i);
      if (game instanceof Staircase || game instanceof GraphGame || !move.matches("\\d+:\\d+")) {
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
        List<Integer> after = legal.get(String.join(" ", changes));
        if (after != null) {
          expected = each.tree.value(after) == 0 ? Grade.OPTIMAL : Grade.BLUNDER;
          expected = each.tree.value(position) == 0 ? Grade.LOST : expected;
        }
        assertEquals(
            expected, game.grade(array(position), Move.parse(move)), () -> position + " " + move);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void summariesOfPartsGiveTheOutcomeOfTheWhole(Case each) {
    Game game = rulebook.find(each.name, null);
    boolean pools = each.name.matches("misere-nim|misere-subtraction:1.*|moore.*|greedy");
    assertThat(game.sumKind() == SumKind.POOLED).isEqualTo(pools);
    if (game instanceof PooledGame pooled) {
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
    PooledGame pointer = (PooledGame) rulebook.find("pointing:pointer", null);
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
              .flatMap(i -> PositionOptions.list(pointer, piles, i).stream())
              .map(Move::toString)
              .toList());
      assertEquals(winning, Label.of(pointer, piles, 1000).moves().toList());
      assertEquals(0, Label.of(taker, piles, 1000).moves().size());
      for (int i = 0; i < piles.length; i++) {
        String move = (i + 1) + ":point";
        Grade ifLegal =
            expected == 0 ? Grade.LOST : winning.contains(move) ? Grade.OPTIMAL : Grade.BLUNDER;
        assertEquals(
            piles[i] == 0 ? Grade.ILLEGAL : ifLegal, pointer.grade(piles, Move.parse(move)));
        long[] merged =
            pointer.merge(
                pointer.summarize(piles, 0, i), pointer.summarize(piles, i, piles.length));
        assertEquals(expected, pointer.outcome(merged));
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
      int count = game.sumKind() == SumKind.ALONE ? 1 + round % 2 : 1 + round % 6;
      count = name.equals("wythoff") ? 2 : game instanceof MisereSubtraction ? 1 : count;
      long[] piles = random.longs(count, 0, largest).toArray();
      piles[0] = round % 5 == 0 ? largest - round / 50 : piles[0];
      List<String> moves = Label.of(game, piles, 20).moves().toList();
      assertEquals(game.evaluate(piles) == 0, moves.isEmpty(), () -> Arrays.toString(piles));
      assertThat(moves).doesNotHaveDuplicates();
      for (String text : moves) {
        Move move = Move.parse(text);
        assertEquals(
            Grade.OPTIMAL, game.grade(piles, move), () -> Arrays.toString(piles) + " " + text);
        assertEquals(0, game.evaluate(game.play(piles, move)));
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
    AdditiveGame game = (AdditiveGame) rulebook.find(name, null);
    game.periodWithin(Long.MAX_VALUE);
    Random random = new Random(3);
    for (int round = 0; round < 60; round++) {
      long pile = 1L + random.nextInt(name.equals("octal:0.45") ? 1500 : 400);
      long other = random.nextInt(400);
      List<String> expected = new ArrayList<>();
      for (long a = 1; a < pile; a++) {
        for (long b = name.equals("split") ? a : Math.max(a, pile - a - 3); b < pile; b++) {
          if ((game.value(a) ^ game.value(b)) == game.value(other)
              && game.isLegal(new long[] {pile}, Move.replacing(0, a, b))) {
            expected.add("1:" + a + "+" + b);
          }
        }
      }
      List<String> moves = Label.of(game, new long[] {pile, other}, 10_000).moves().toList();
      assertEquals(expected, moves.stream().filter(move -> move.matches("1:.*\\+.*")).toList());
    }
  }
}
