package dev.nimsum.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Gallery;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.rules.MoveStyle;
import dev.nimsum.rules.OptionSink;
import dev.nimsum.rules.PartRules;
import dev.nimsum.rules.Parts;
import dev.nimsum.rules.PositionForm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The games are large enough for the search to get past its trial, and prune. */
class NimberSearchTest {
  private static final int NODES = 24_000;

  /** Rules that count their moves. */
  private static final class Counted extends PartRules {
    final AtomicLong moves = new AtomicLong();
    final BiConsumer<long[], OptionSink> rule;

    Counted(PositionForm form, BiConsumer<long[], OptionSink> rule) {
      super(form, MoveStyle.POSITIONS);
      this.rule = rule;
    }

    @Override
    public void listParts(long[] part, OptionSink out) {
      rule.accept(
          part,
          (option, count) -> {
            moves.incrementAndGet();
            out.accept(option, count);
          });
    }

    Game game(int limit) {
      return new Game(SolverChoice.general(new GameSpec("g", null, this, new Limits(1, limit))));
    }
  }

  /** A random game whose parts are the nodes of a graph. A move leaves some lower nodes. */
  private record RandomGame(long seed, int mostMoves, int mostParts, long scale) {
    List<int[]> options(int node) {
      SplittableRandom random = new SplittableRandom(seed * NODES + node);
      List<int[]> options = new ArrayList<>();
      for (int left = node == 0 ? 0 : random.nextInt(mostMoves + 1); left > 0; left--) {
        int parts = random.nextInt(4) > 0 ? 1 : random.nextInt(1, mostParts + 1);
        int[] option = random.ints(parts, node / 2, node).toArray();
        options.add(
            parts == 2 && random.nextInt(4) == 0 ? new int[] {option[0], option[0]} : option);
      }
      return options;
    }

    /** A large scale gives keys of several words. */
    long[] position(int... nodes) {
      return IntStream.of(nodes).mapToLong(node -> node * scale).toArray();
    }

    Counted rules(Parts parts) {
      return new Counted(
          PositionForm.TUPLE.withParts(parts, true),
          (part, out) ->
              options((int) (part[0] / scale))
                  .forEach(option -> out.accept(position(option), option.length)));
    }

    int[] values() {
      int[] values = new int[NODES];
      for (int node = 0; node < NODES; node++) {
        BitSet seen = new BitSet();
        options(node).forEach(option -> seen.set(xor(values, option)));
        values[node] = seen.nextClearBit(0);
      }
      return values;
    }
  }

  private static int xor(int[] values, int... nodes) {
    return IntStream.of(nodes).map(node -> values[node]).reduce(0, (a, b) -> a ^ b);
  }

  private static long winValue(Game game, long... piles) {
    return game.solver().winValue(piles, 0, piles.length);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 10, 1, 1",
    "2, 12, 3, 1",
    "3, 20, 2, 100000000000000",
    "4, 90, 3, 1",
    "5, 30, 3, 7"
  })
  void agreesWithTheMexOfEveryOption(long seed, int mostMoves, int mostParts, long scale) {
    RandomGame random = new RandomGame(seed, mostMoves, mostParts, scale);
    int[] values = random.values();
    Game game = random.rules(Parts.NUMBERS).game(NODES);
    SplittableRandom dice = new SplittableRandom(seed);
    for (int row = 0; row < 600; row++) {
      int[] nodes = dice.ints(dice.nextInt(1, 4), 0, NODES).toArray();
      long[] piles = random.position(nodes);
      int value = xor(values, nodes);
      assertEquals(value == 0, winValue(game, piles) == 0);
      if (row % 2 == 0) {
        assertEquals(value, game.evaluate(piles));
      }
      if (row % 3 == 0) {
        Label label = new Label().at(game, piles, 0, piles.length).withWinValue(Math.min(value, 1));
        MoveList first = label.findMoves(MoveList.FIRST).moves();
        List<String> firstText = first.toList();
        List<String> all = label.findMoves(10_000).moves().toList();
        assertThat(all).containsExactlyInAnyOrderElementsOf(winningMoves(random, values, nodes));
        assertEquals(all.stream().limit(1).toList(), firstText);
      }
    }
  }

  private static List<String> winningMoves(RandomGame random, int[] values, int[] nodes) {
    List<String> moves = new ArrayList<>();
    for (int i = 0; i < nodes.length; i++) {
      for (int[] option : random.options(nodes[i])) {
        int[] after =
            IntStream.concat(
                    IntStream.concat(Arrays.stream(nodes, 0, i), IntStream.of(option)),
                    Arrays.stream(nodes, i + 1, nodes.length))
                .toArray();
        if (xor(values, after) == 0) {
          moves.add(Arrays.toString(random.position(after)).replace(",", ""));
        }
      }
    }
    return moves.stream().distinct().toList();
  }

  @ParameterizedTest
  @CsvSource({"6, 8, 1", "7, 16, 100000000000000"})
  void agreesOnMisereWinnersAndPlies(long seed, int mostMoves, long scale) {
    RandomGame random = new RandomGame(seed, mostMoves, 1, scale);
    boolean[] wins = new boolean[NODES];
    int[] plies = new int[NODES];
    for (int node = 0; node < NODES; node++) {
      int[] next = random.options(node).stream().mapToInt(option -> option[0]).toArray();
      var quickest = IntStream.of(next).filter(to -> !wins[to]).map(to -> plies[to]).min();
      wins[node] = next.length == 0 || quickest.isPresent();
      plies[node] = 1 + quickest.orElse(IntStream.of(next).map(to -> plies[to]).max().orElse(-1));
    }
    Game game = random.rules(Parts.WHOLE).game(NODES).inMisere();
    for (int node = NODES - 1; node >= 0; node -= 37) {
      assertEquals(wins[node] ? 1 : 0, game.evaluate(random.position(node)));
      assertEquals(plies[node], game.solver().plies(random.position(node)));
    }
  }

  /** Take any number from one of the piles, which are searched as one position. */
  private static Counted wholeNim() {
    return new Counted(
        PositionForm.TUPLE.withParts(Parts.WHOLE, true),
        (piles, out) -> {
          for (int i = 0; i < piles.length; i++) {
            for (long left = 0; left < piles[i]; left++) {
              long[] next = piles.clone();
              next[i] = left;
              out.accept(next, next.length);
            }
          }
        });
  }

  @Test
  void findsAWinnerAmongMorePositionsThanTheLimit() {
    Game chomp = Gallery.file("chomp").game("chomp", new long[0], new Limits(1, 1 << 15));
    long[] square = LongStream.generate(() -> 12).limit(12).toArray();
    assertEquals(1, winValue(chomp, square));
    assertThatThrownBy(() -> chomp.evaluate(square)).isInstanceOf(Rejection.class);
  }

  @Test
  void listsAGameWithLargeValuesAboutTwice() {
    Counted rules = wholeNim();
    assertEquals(120 ^ 80, rules.game(1 << 20).evaluate(new long[] {120, 80}));
    assertThat(rules.moves.get()).isLessThan(121 * 81 * 100 * 5 / 2);
  }

  @Test
  void listsOptionsAgainThatThereWasNoRoomFor() {
    // Only the largest option has the value 1, and it is searched last.
    int options = 700_000;
    Counted rules =
        new Counted(
            PositionForm.TUPLE,
            (part, out) -> {
              for (long next = 1; next < part[0] && part[0] > options; next++) {
                out.accept(new long[] {next}, 1);
              }
              if (part[0] == options) {
                out.accept(new long[] {0}, 1);
              }
            });
    assertEquals(2, rules.game(options + 2).evaluate(new long[] {options + 1}));
  }

  @Test
  void answersARowAmongOthersIfItDoesAlone() {
    RandomGame random = new RandomGame(8, 10, 2, 1);
    int[] values = random.values();
    Game shared = random.rules(Parts.NUMBERS).game(2000);
    int answered = 0;
    for (int node = 0; node < NODES; node += 397) {
      long alone;
      try {
        alone = random.rules(Parts.NUMBERS).game(2000).evaluate(random.position(node));
      } catch (Rejection tooMany) {
        assertThatRejectsOrGives(shared, random.position(node), values[node]);
        continue;
      }
      answered++;
      assertEquals(values[node], alone);
      assertEquals(values[node], shared.evaluate(random.position(node)));
    }
    assertThat(answered).isBetween(8, 55);
  }

  private static void assertThatRejectsOrGives(Game game, long[] piles, int value) {
    try {
      assertEquals(value, game.evaluate(piles));
    } catch (Rejection tooMany) {
      assertEquals(Reason.SEARCH_LIMIT, tooMany.reason());
    }
  }

  @Test
  void sharesWhatOneThreadHasFoundWithTheOthers() {
    RandomGame random = new RandomGame(9, 14, 3, 100_000_000_000_000L);
    int[] values = random.values();
    Counted rules = random.rules(Parts.NUMBERS);
    Game game = rules.game(NODES);
    Runnable everyNode =
        () ->
            new SplittableRandom(Thread.currentThread().getId())
                .ints(3 * NODES, 0, NODES)
                .forEach(node -> assertEquals(values[node], game.evaluate(random.position(node))));
    IntStream.range(0, 4)
        .mapToObj(i -> inNewThread(everyNode))
        .toList()
        .forEach(CompletableFuture::join);
    IntStream.range(0, NODES).forEach(node -> game.evaluate(random.position(node)));

    long before = rules.moves.get();
    inNewThread(everyNode).join();
    assertEquals(before, rules.moves.get());
  }

  private static CompletableFuture<Void> inNewThread(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }

  @Test
  void givesUpAHopelessRowLongBeforeTheTableIsFullAndOnlyOnce() {
    Counted kayles =
        new Counted(
            PositionForm.PILES,
            (part, out) -> {
              for (long take = 1; take <= 2; take++) {
                for (long left = 0; 2 * left <= part[0] - take; left++) {
                  out.accept(new long[] {left, part[0] - take - left}, 2);
                }
              }
            });
    int limit = 1 << 20;
    Game game = kayles.game(limit).inMisere();
    for (int row = 0; row < 3; row++) {
      assertThatThrownBy(() -> game.evaluate(new long[] {200, 300}))
          .isInstanceOf(Rejection.class)
          .hasMessageContaining("1,048,576");
    }
    // To fill the table would take some 30 moves for each position.
    assertThat(kayles.moves.get()).isLessThan(4L * limit);
  }

  @Test
  void answersARowThatOnlyLooksHopeless() {
    // A long corridor leads into a small game, whose growth would never get to the top.
    Counted nim = wholeNim();
    Counted corridor =
        new Counted(
            nim.form(),
            (piles, out) -> {
              if (piles[0] > 0) {
                out.accept(new long[] {piles[0] - 1, piles[1], piles[2], piles[3]}, 4);
              } else {
                nim.listParts(piles, out);
              }
            });
    Game game = corridor.game(41 * 41 * 41 + 20_001);
    assertEquals(0, game.evaluate(new long[] {20_001, 40, 40, 40}));
  }

  @Test
  void letsNoTwinsCancelOutThatNeverEnd() {
    RandomGame random = new RandomGame(1, 10, 1, 1);
    Counted ending = random.rules(Parts.NUMBERS);
    Counted rules =
        new Counted(
            ending.form(),
            (part, out) -> {
              if (part[0] < NODES) {
                ending.listParts(part, out);
              } else {
                out.accept(new long[] {NODES + 1, NODES + 1}, part[0] == NODES ? 2 : 1);
              }
            });
    Game game = rules.game(2 * NODES);
    IntStream.range(0, NODES).forEach(node -> game.evaluate(random.position(node)));
    assertThatThrownBy(() -> winValue(game, NODES)).hasMessageContaining("has the cycle");
  }

  @Test
  void stopsPruningWhereValuesGrowOnlyLater() {
    // Grundy's game, in which n piles have n * n / 4 moves.
    Counted rules =
        new Counted(
            PositionForm.TUPLE,
            (part, out) -> {
              for (long left = 1; 2 * left < part[0]; left++) {
                out.accept(new long[] {left, part[0] - left}, 2);
              }
            });
    Game builtIn = new Rulebook().find("grundy", null);
    long[] pile = {5000};
    assertEquals(builtIn.evaluate(pile), rules.game(1 << 20).evaluate(pile));
    assertThat(rules.moves.get()).isLessThan(3L * 5000 * 5000 / 4);
  }

  @Test
  void findsAMoveAmongMoreMovesThanTheLimitIfThePositionsAreFewer() {
    // Take a stone, and leave up to three piles, or none.
    Game game = Gallery.file("hexadecimal").game("g", new long[] {15}, new Limits(1, 1000));
    long[] pile = {401};
    Label label = new Label().at(game, pile, 0, 1).withValue(game.evaluate(pile), true);
    assertEquals("1:400", label.tryFirstMove());
  }

  @ParameterizedTest
  @CsvSource({"1", "2", "700", "300000"})
  void refusesACycleOfAnyLength(long length) {
    Counted circle =
        new Counted(
            PositionForm.TUPLE,
            (part, out) -> out.accept(new long[] {part[0] == 0 ? length - 1 : part[0] - 1}, 1));
    for (long start : LongStream.of(length - 1, length + 5).toArray()) {
      assertThatThrownBy(() -> winValue(circle.game(1 << 20), start))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("has the cycle [" + (length - 1) + "] -> ");
    }
  }
}
