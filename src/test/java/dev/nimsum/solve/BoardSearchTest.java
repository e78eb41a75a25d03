package dev.nimsum.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.Gallery;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.notation.BoardText;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.rules.BoardRules;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BoardSearchTest {
  /** From the lowest to the highest. The first two are dead. */
  private static final String CELLS = "#*.xo●abc";

  /** Two cells that share an edge become lower ones. The step leads from the first to the other. */
  private record Rewrite(
      int down, int right, char first, char other, char newFirst, char newOther) {}

  /** Random rules, which keep to whichever claims they make. */
  private static final class RandomRules extends BoardRules {
    final List<Rewrite> rewrites = new ArrayList<>();
    final boolean hasDead;
    final boolean isSymmetric;
    final int kinds;

    RandomRules(SplittableRandom random, int live, boolean hasDead, boolean isSymmetric) {
      this.hasDead = hasDead;
      this.isSymmetric = isSymmetric;
      kinds = 2 + live;
      int[][] steps = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
      for (int left = 1 + live * live * (isSymmetric ? 1 : 3) / 2; left > 0; left--) {
        int first = random.nextInt(2, kinds);
        int other = random.nextInt(2, kinds);
        int newFirst = random.nextInt(Math.min(first, 3));
        int newOther = random.nextInt(other + 1);
        int only = random.nextInt(4);
        for (int step = 0; step < 4; step++) {
          if (isSymmetric || step == only) {
            rewrites.add(
                new Rewrite(
                    steps[step][0],
                    steps[step][1],
                    CELLS.charAt(first),
                    CELLS.charAt(other),
                    CELLS.charAt(newFirst),
                    CELLS.charAt(newOther)));
          }
        }
      }
    }

    @Override
    public void listBoards(char[][] board, Consumer<char[][]> out) {
      for (int r = 0; r < board.length; r++) {
        for (int c = 0; c < board[r].length; c++) {
          for (Rewrite rewrite : rewrites) {
            int y = r + rewrite.down;
            int x = c + rewrite.right;
            if (board[r][c] == rewrite.first
                && y >= 0
                && y < board.length
                && x >= 0
                && x < board[r].length
                && board[y][x] == rewrite.other) {
              char[][] next = Stream.of(board).map(char[]::clone).toArray(char[][]::new);
              next[r][c] = rewrite.newFirst;
              next[y][x] = rewrite.newOther;
              out.accept(next);
            }
          }
        }
      }
    }

    @Override
    public String dead() {
      return hasDead ? "#*" : "";
    }

    @Override
    public boolean isSymmetric() {
      return isSymmetric;
    }
  }

  /** A search of every position as text, with no splitting, turning or pruning. */
  private static final class Plain {
    record Solved(int grundy, boolean winsMisere, int plies) {}

    final BoardRules rules;
    final Map<String, Solved> known = new HashMap<>();

    Plain(BoardRules rules) {
      this.rules = rules;
    }

    List<String> options(String position) {
      List<String> options = new ArrayList<>();
      String[] boards = position.split("\\+", -1);
      for (int i = 0; i < boards.length; i++) {
        int index = i;
        rules.listBoards(
            Stream.of(boards[i].split("/", -1)).map(String::toCharArray).toArray(char[][]::new),
            next -> {
              String[] after = boards.clone();
              after[index] = Stream.of(next).map(String::new).collect(Collectors.joining("/"));
              options.add(String.join("+", after));
            });
      }
      return options;
    }

    Solved solve(String position) {
      Solved solved = known.get(position);
      if (solved == null) {
        List<Solved> options = options(position).stream().map(this::solve).toList();
        BitSet seen = new BitSet();
        options.forEach(option -> seen.set(option.grundy));
        int longest = options.stream().mapToInt(Solved::plies).max().orElse(-1);
        solved =
            new Solved(
                seen.nextClearBit(0),
                options.isEmpty() || options.stream().anyMatch(option -> !option.winsMisere),
                1
                    + options.stream()
                        .filter(option -> option.grundy == 0)
                        .mapToInt(Solved::plies)
                        .min()
                        .orElse(longest));
        known.put(position, solved);
      }
      return solved;
    }

    void check(Game game, Game misere, String position) {
      Solved solved = solve(position);
      long[] piles = BoardText.parse(position);
      assertEquals(
          solved.grundy == 0, game.solver().winValue(piles, 0, piles.length) == 0, position);
      assertEquals(solved.grundy, game.evaluate(piles), position);
      assertEquals(solved.winsMisere, misere.evaluate(piles) != 0, position);
      assertEquals(solved.plies, game.solver().plies(piles), position);
      assertEquals(
          options(position).stream()
              .filter(next -> solve(next).grundy == 0)
              .sorted()
              .distinct()
              .toList(),
          new Label()
              .at(game, piles, 0, piles.length)
              .withValue(solved.grundy, true)
              .findMoves(999)
              .moves()
              .toList(),
          position);
    }
  }

  private static String board(int height, int width, IntBinaryOperator cell) {
    return IntStream.range(0, height)
        .mapToObj(
            r ->
                IntStream.range(0, width)
                    .mapToObj(c -> Character.toString(cell.applyAsInt(r, c)))
                    .collect(Collectors.joining()))
        .collect(Collectors.joining("/"));
  }

  /** A few live cells along a random walk, so that the board is wide and its search small. */
  private static String randomBoard(SplittableRandom random, int kinds, int live) {
    int[][] sizes = {
      {3, 3}, {2, 5}, {4, 4}, {1, 9}, {6, 2}, {8, 8}, {9, 9}, {1, 64}, {70, 1}, {7, 5}
    };
    int[] size = sizes[random.nextInt(sizes.length)];
    char[][] cells = new char[size[0]][size[1]];
    Stream.of(cells).forEach(row -> Arrays.fill(row, CELLS.charAt(random.nextInt(2))));
    int r = random.nextInt(size[0]);
    int c = random.nextInt(size[1]);
    for (int left = live; left > 0; left--) {
      cells[r][c] = CELLS.charAt(random.nextInt(2, kinds));
      boolean goesDown = size[1] == 1 || (size[0] > 1 && random.nextBoolean());
      int step = random.nextInt(6) == 0 ? -1 : 1;
      r = Math.floorMod(r + (goesDown ? step : 0), size[0]);
      c = Math.floorMod(c + (goesDown ? 0 : step), size[1]);
    }
    return board(size[0], size[1], (y, x) -> cells[y][x]);
  }

  private static Game game(BoardRules rules) {
    return new Game(SolverChoice.general(new GameSpec("g", null, rules, Limits.DEFAULT)));
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  void agreesWithAPlainSearchOnRandomRulesAndBoards(boolean hasDead, boolean isSymmetric) {
    SplittableRandom random = new SplittableRandom(24);
    BitSet values = new BitSet();
    for (int live : new int[] {1, 1, 2, 2, 3, 3, 4, 7}) {
      RandomRules rules = new RandomRules(random, live, hasDead, isSymmetric);
      Plain plain = new Plain(rules);
      Game game = game(rules);
      Game misere = game.inMisere();
      for (int row = 0; row < 16; row++) {
        String position =
            row % 4 == 0
                ? randomBoard(random, rules.kinds, 4) + "+" + randomBoard(random, rules.kinds, 4)
                : randomBoard(random, rules.kinds, 8);
        plain.check(game, misere, position);
        values.set(plain.solve(position).grundy);
      }
    }
    assertThat(values.cardinality()).isGreaterThan(3);
  }

  /** The first boards take the search past its trial, so that it prunes on the others. */
  @ParameterizedTest
  @CsvSource({
    "cram, ...#, 4, 5, 4, 7",
    "node-kayles, .....#, 4, 5, 6, 7",
    "clobber, xoxoxo., 3, 4, 4, 4",
    "nogo, .., 2, 4, 3, 4"
  })
  void agreesWithAPlainSearchWhereItPrunes(
      String name, String cells, int height, int width, int firstHeight, int firstWidth) {
    Game game = Gallery.game(name);
    Game misere = game.inMisere();
    long[] first =
        BoardText.parse(board(firstHeight, firstWidth, (r, c) -> cells.charAt((r + c) % 2)));
    game.evaluate(first);
    misere.evaluate(first);
    Plain plain = new Plain((BoardRules) game.rules());
    SplittableRandom random = new SplittableRandom(name.hashCode());
    for (int row = 0; row < 25; row++) {
      plain.check(
          game,
          misere,
          board(height, width, (r, c) -> cells.charAt(random.nextInt(cells.length()))));
    }
  }

  /** The larger ones, such as Cram on 6 by 6, are checked by the benchmark. */
  @ParameterizedTest
  @CsvSource({
    "cram, 4, 5, 2",
    "cram, 5, 5, 0",
    "cram, 4, 7, 3",
    "cram, 7, 4, 3",
    "cram, 5, 6, 2",
    "clobber, 4, 5, 1"
  })
  void givesPublishedValues(String name, int height, int width, int value) {
    String cells = name.equals("cram") ? ".." : "xo";
    long[] position = BoardText.parse(board(height, width, (r, c) -> cells.charAt((r + c) % 2)));
    assertEquals(value, Gallery.game(name).evaluate(position));
  }

  /** On a strip, Cram is the octal game 0.07. It may be bent, and lie on a wide board. */
  @Test
  void solvesLongStrips() {
    int[] values = new int[200];
    for (int cells = 2; cells < values.length; cells++) {
      BitSet seen = new BitSet();
      for (int left = 0; left <= cells - 2; left++) {
        seen.set(values[left] ^ values[cells - 2 - left]);
      }
      values[cells] = seen.nextClearBit(0);
    }
    Game cram = Gallery.game("cram");
    for (int cells : new int[] {199, 50, 51, 63, 64, 65, 128, 129}) {
      assertEquals(values[cells], cram.evaluate(BoardText.parse(board(1, cells, (r, c) -> '.'))));
      assertEquals(values[cells], cram.evaluate(BoardText.parse(board(cells, 1, (r, c) -> '.'))));
    }
    for (int width = 10; width <= 16; width++) {
      int last = width - 1;
      String corner = board(12, width, (r, c) -> r == 0 || c == last ? '.' : '#');
      assertEquals(values[11 + width], cram.evaluate(BoardText.parse(corner)));
    }
  }

  private static Game compiled(String rules) {
    return RuleFile.compile("my.rules", rules).game("mine", new long[0], Limits.DEFAULT);
  }

  /** Takes two free cells that are this far apart. */
  private static String pairs(String claims, String steps) {
    return """
        %s
        void board(char[][] b) {
          for (int r = 0; r < b.length; r++) for (int c = 0; c < b[r].length; c++)
            for (int[] d : new int[][] {%s}) {
              int y = r + d[0], x = c + d[1];
              if (y >= b.length || x < 0 || x >= b[r].length || b[r][c] != '.' || b[y][x] != '.') continue;
              b[r][c] = b[y][x] = '#';
              move(b);
              b[r][c] = b[y][x] = '.';
            }
        }"""
        .formatted(claims, steps);
  }

  static Stream<Arguments> wrongClaims() throws IOException {
    String both = "String dead = \"#\"; boolean symmetric = true;";
    String nogo = Files.readString(Gallery.path("nogo"));
    return Stream.of(
        Arguments.of(
            pairs(both, "{0, 1}"), "..../....", "symmetric is wrong for 'mine', as the board '"),
        Arguments.of(
            pairs("boolean symmetric = true;", "{1, 0}, {0, 1}, {1, 1}"),
            ".../...",
            "symmetric is wrong"),
        Arguments.of(
            pairs(both, "{0, 1}, {1, 0}, {1, 1}, {1, -1}"), "..../..../....", "dead is wrong"),
        Arguments.of(
            pairs(both, "{0, 1}, {1, 0}, {0, 9}, {9, 0}"), ".".repeat(14), "dead is wrong"),
        Arguments.of(
            pairs("String dead = \"#.\";", "{0, 1}"),
            "..",
            "dead is wrong for 'mine', as the board '..' shows: its move to '##' is lost once it is cut into regions. Correct the rules, or leave dead out"),
        Arguments.of("String dead = \"xo\";" + nogo, ".../...", "dead is wrong"),
        Arguments.of(
            "String dead = \"#\"; void board(char[][] b) { if (b[1][1] == '.') { b[1][1] = '#'; move(b); } }",
            "###/#.#/###",
            "the rules fail once it is cut into regions. my.rules, line 1"));
  }

  @ParameterizedTest
  @MethodSource("wrongClaims")
  void refusesAWrongClaimWithTheBoardThatShowsIt(String rules, String board, String message) {
    Game game = compiled(rules);
    for (Game each : List.of(game, game.inMisere(), game)) {
      assertThatThrownBy(() -> each.evaluate(BoardText.parse(board)))
          .isInstanceOf(UsageException.class)
          .hasMessageStartingWith("my.rules: ")
          .hasMessageContaining(message);
    }
  }

  /** Covers the free cells of a shape, and with them any that are at the other offsets. */
  private static String covering(String shapes, String others) {
    return """
        String dead = "#"; boolean symmetric = true;
        int[][][] shapes = {%s};
        int[][] others = {%s};
        void board(char[][] b) {
          for (int r = 0; r < b.length; r++) for (int c = 0; c < b[r].length; c++) next: for (int[][] shape : shapes) {
            char[][] n = Arrays.stream(b).map(char[]::clone).toArray(char[][]::new);
            for (int[] d : shape) if (!cover(n, r + d[0], c + d[1])) continue next;
            for (int[] d : others) cover(n, r + d[0], c + d[1]);
            move(n);
          }
        }
        boolean cover(char[][] b, int r, int c) {
          if (r < 0 || c < 0 || r >= b.length || c >= b[r].length || b[r][c] != '.') return false;
          b[r][c] = '#';
          return true;
        }"""
        .formatted(shapes, others);
  }

  /** Kings attack across corners, and the two sets of shapes lack some mirror images. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {{0,0}} | {-1,-1},{-1,0},{-1,1},{0,-1},{0,1},{1,-1},{1,0},{1,1}
          {{0,0},{1,0},{1,1},{1,2}},{{0,0},{0,1},{1,0},{2,0}},{{0,0},{0,1},{0,2},{1,2}},{{0,1},{1,1},{2,1},{2,0}} | ''
          {{0,0},{1,0},{1,1}},{{0,0},{0,1},{1,1}},{{0,0},{0,1},{1,0}} | ''
          """)
  void givesNoWrongLabelByAWrongClaimEvenToALoneRow(String shapes, String others) {
    RuleFile file = RuleFile.compile("my.rules", covering(shapes, others));
    Plain plain = new Plain((BoardRules) file.game("mine", new long[0], Limits.DEFAULT).rules());
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int row = 0; row < 100; row++) {
      int covered = random.nextInt(1, 6);
      String board = board(4, 5, (r, c) -> random.nextInt(10) < covered ? '#' : '.');
      Game alone = SerializationUtils.clone(file).game("mine", new long[0], Limits.DEFAULT);
      try {
        long value = alone.evaluate(BoardText.parse(board));
        assertEquals(plain.solve(board).grundy, value, board);
      } catch (UsageException wrongClaim) {
        refused++;
        assertThatThrownBy(() -> alone.evaluate(BoardText.parse("."))).isSameAs(wrongClaim);
      }
    }
    assertThat(refused).isGreaterThan(50);
  }

  @Test
  void cropsNoTokenOffABoard() {
    // Without its token, the rule would move from the top left corner, which is not symmetric.
    Game maze =
        compiled(
            """
            boolean symmetric = true;
            void board(char[][] b) {
              int r = 0, c = 0;
              for (int y = 0; y < b.length; y++) for (int x = 0; x < b[0].length; x++) if (b[y][x] == 'T') { r = y; c = x; }
              for (int[] d : new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
                int y = r + d[0], x = c + d[1];
                if (y < 0 || x < 0 || y >= b.length || x >= b[0].length || b[y][x] != '.') continue;
                b[r][c] = '#'; b[y][x] = 'T'; move(b); b[r][c] = 'T'; b[y][x] = '.';
              }
            }""");
    Plain plain = new Plain((BoardRules) maze.rules());
    for (String board : List.of("..../.T../..../..#.", "#..../#..../....T", "T.../..##")) {
      plain.check(maze, maze.inMisere(), board);
    }
  }

  @Test
  void takesRulesThatAreWrittenForOneSize() {
    // Notakto: the player who cannot add a cross without making three in a line loses.
    Game notakto =
        compiled(
            """
            boolean symmetric = true;
            void board(char[][] b) {
              for (int i = 0; i < 9; i++) if (b[i / 3][i % 3] == '.') {
                b[i / 3][i % 3] = 'x';
                if (Arrays.stream("012 345 678 036 147 258 048 246".split(" ")).noneMatch(
                    line -> line.chars().allMatch(k -> b[(k - '0') / 3][(k - '0') % 3] == 'x'))) move(b);
                b[i / 3][i % 3] = '.';
              }
            }""");
    long[] empty = BoardText.parse(".../.../...");
    Label label =
        new Label().at(notakto, empty, 0, empty.length).withValue(notakto.evaluate(empty), true);
    assertEquals(List.of(".../.x./..."), label.findMoves(9).moves().toList());
  }

  @Test
  void playsBoardsThatShrinkToNothing() {
    Game bar =
        compiled(
            "void board(char[][] b) { for (int n = 0; n < b.length; n++) move(Arrays.copyOf(b, n)); }");
    long[] position = BoardText.parse("a/b/c");
    assertEquals(3, bar.evaluate(position));
    assertEquals(
        List.of("[]"),
        new Label().at(bar, position, 0, 5).withValue(3, true).findMoves(9).moves().toList());
    assertEquals(0, bar.evaluate(BoardText.parse("[]")));
    assertEquals(1, bar.inMisere().evaluate(BoardText.parse("[]")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          void board(char[][] b) { b[1] = new char[1]; move(b); } | my.rules, line 1: the rules of 'mine' failed on the position '../..': java.lang.IllegalArgumentException: a move gives a ragged board: row 2 has 1 cells and row 1 has 2
          void board(char[][] b) { move(new char[65][64]); } | a board of 65 by 64 cells, and the limit is 4,096 cells
          void board(char[][] b) { move(1); } | is numbers; give move the next board
          void board(char[][] b) { b[0][0] ^= 2; move(b); } | has the cycle '../..' -> ',./..' -> '../..'
          void board(int[][] b) {} | declare it as void board(char[][])
          char dead = '#'; void board(char[][] b) {} | declare it as String dead
          void board(char[][] b) {} long grundy(long n) { return 0; } | grundy does not go with board
          """)
  void namesTheFaultOfARule(String rules, String message) {
    assertThatThrownBy(() -> compiled(rules).evaluate(BoardText.parse("../..")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }
}
