package dev.nimsum.bench;

import static dev.nimsum.bench.Commands.words;

import dev.nimsum.bench.Entry.Check;
import dev.nimsum.bench.Entry.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The suites that run {@code solve} with a rule file of the gallery, on one core and in 1 GiB. */
record SearchSuites(Commands start) {
  /** A full board, with its published value. */
  private record Board(String game, int height, int width, int value) {
    String title() {
      return "%s-%dx%d".formatted(game, height, width);
    }

    String text() {
      String cells = game.equals("clobber") ? "xo" : "..";
      return IntStream.range(0, height)
          .mapToObj(row -> cells.repeat(width).substring(row % 2, row % 2 + width))
          .collect(Collectors.joining("/"));
    }
  }

  private static final List<Board> RACED =
      List.of(
          new Board("cram", 5, 7, 1),
          new Board("cram", 4, 9, 1),
          new Board("cram", 6, 6, 0),
          new Board("clobber", 4, 5, 1));

  Map<String, Callable<Comparison>> byName() {
    Map<String, Callable<Comparison>> suites = new LinkedHashMap<>();
    suites.put("search", this::search);
    RACED.forEach(board -> suites.put(board.title(), () -> race(board)));
    return suites;
  }

  private Comparison search() {
    String chomp = "12 ".repeat(12);
    String wythoff = start.game("t-wythoff");
    return pinned(
        "searches",
        solve("start-up: Cram 1 by 2", new Board("cram", 1, 2, 1)),
        solve("Cram 5 by 6", new Board("cram", 5, 6, 2)),
        solve("NoGo 4 by 4", new Board("nogo", 4, 4, 0)),
        // On a strip, Cram is the octal game 0.07, whose values have the period 34.
        solve("Cram 1 by 1000", new Board("cram", 1, 1000, 4)),
        solve(
            "Clobber 1 by 100",
            Checks.FIRST_WINS,
            start.game("clobber"),
            "g",
            new Board("clobber", 1, 100, 0).text()),
        solve(
            "Chomp 12 by 12, `--no-grundy`",
            Checks.FIRST_WINS,
            start.game("chomp"),
            "g",
            chomp,
            "--no-grundy"),
        solve("Chomp 12 by 12", Checks.FIRST_WINS, start.game("chomp"), "g", chomp),
        solve("Wythoff, 700 and 700", Checks.FIRST_WINS, wythoff, "g:1", 700, 700),
        solve(
                "refused: Wythoff, 100,000 and 100,000",
                Checks.NONE,
                wythoff,
                "g:1",
                100_000,
                100_000)
            .exitingWith(2),
        solve("refused: `misere-kayles 200 300`", Checks.NONE, "misere-kayles", 200, 300)
            .exitingWith(2),
        solve(
                "refused: Cram 8 by 8",
                Checks.NONE,
                start.game("cram"),
                "g",
                new Board("cram", 8, 8, 0).text())
            .exitingWith(2));
  }

  /** The baseline gets the launcher's flags. Like it, nimsum gives the value and no move. */
  private Comparison race(Board board) {
    List<String> baseline =
        Commands.java(BitboardSolver.class, board.game, board.height, board.width);
    baseline.set(baseline.indexOf("-XX:+UseParallelGC"), "-XX:+UseSerialGC");
    baseline.addAll(1, List.of("-Xmx1g", "-XX:+UseTransparentHugePages"));
    return pinned(
        board.title(),
        new Entry("bitboard solver", baseline, Clock.NONE, hasValue(board.value)),
        solve(
            "nimsum, `--moves none`",
            hasValue(board.value),
            start.game(board.game),
            "g",
            board.text(),
            "--moves=none"),
        solve("nimsum, with the move", board));
  }

  private Entry solve(String name, Board board) {
    return solve(name, hasValue(board.value), start.game(board.game), "g", board.text());
  }

  private Entry solve(String name, Check check, Object... arguments) {
    List<String> command =
        words("env", "JDK_JAVA_OPTIONS=-Xmx1g", start.home().resolve("jobs/nimsum"), "solve");
    command.addAll(words(arguments));
    return new Entry(name, command, Clock.NONE, check);
  }

  private static Check hasValue(int value) {
    return Checks.prints("grundy: " + value);
  }

  private static Comparison pinned(String title, Entry... entries) {
    return new Comparison(
        title + ", on one core", Stream.of(entries).map(entry -> entry.pinnedTo("0")).toList());
  }
}
