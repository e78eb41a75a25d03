package dev.nimsum.judge;

import dev.nimsum.error.Setting;
import dev.nimsum.game.Labels;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.process.Program;
import dev.nimsum.judge.process.SolverRunner;
import dev.nimsum.notation.BoardText;
import dev.nimsum.play.Game;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.catalog.Protocols;
import dev.nimsum.protocol.layout.LayoutProtocol;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The shell solvers of the tests, and cases for them. */
public final class Solvers {
  public static final Path CRAM = Path.of("jobs/examples/games/cram.rules");
  public static final Rulebook RULES = new Rulebook(UserRules.NONE.withGame("cram", compile(CRAM)));

  private Solvers() {}

  private static RuleFile compile(Path rules) {
    try {
      return RuleFile.compile(rules.toString(), Files.readString(rules));
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /** The command that runs a script of the test resources, such as {@code solver.sh cases nim}. */
  public static String script(String nameAndArguments) {
    String[] words = (nameAndArguments + " ").split(" ", 2);
    try {
      Path file = Path.of(Solvers.class.getResource(words[0]).toURI());
      return ("sh " + Program.quote(file.toString()) + " " + words[1]).strip();
    } catch (URISyntaxException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  public static Protocol protocol(String name) {
    return Protocols.named(name, AnswerFormat.USUAL);
  }

  public static Protocol layout(String text) {
    return LayoutProtocol.of(text, AnswerFormat.USUAL);
  }

  public static SolverRunner runner(String command, Protocol protocol) throws IOException {
    return runner(new Program(command, false, protocol, Duration.ofSeconds(30), 0));
  }

  public static SolverRunner runner(Program program) throws IOException {
    return new SolverRunner(
        program, new File("."), new Grader(RULES, program.words(), Setting::key), Setting::key);
  }

  public static Case position(String rules, long... piles) {
    Game game = RULES.find(rules, null);
    return Case.of(Labels.of(game, piles, 0), game.params(), Map.of());
  }

  public static Case cram(String boards) {
    return position("cram", BoardText.parse(boards));
  }

  /** Cases of 4 to 9 piles, each from 1 to {@code largest}. */
  public static List<Case> random(String rules, int count, long largest) {
    Random random = new Random(5);
    return Stream.generate(() -> random.longs(random.nextInt(4, 10), 1, largest + 1).toArray())
        .limit(count)
        .map(piles -> position(rules, piles))
        .toList();
  }
}
