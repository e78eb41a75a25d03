package dev.nimsum.cli.options;

import dev.nimsum.cli.process.StandardStreams;
import dev.nimsum.cli.repeat.RuleSettings;
import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.GraphFile;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.game.file.RuleWatch;
import dev.nimsum.solve.Limits;
import dev.nimsum.solve.search.SearchProgress;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options that every command has which answers positions. */
@Heading("Games")
public final class RuleOptions {
  /** Opens a file that the user named. */
  public interface Opener {
    InputStream open(String path) throws IOException;
  }

  private interface Reader<T> {
    T read(String path, InputStream bytes) throws IOException;
  }

  @Option(
      names = "--game",
      paramLabel = "NAME=FILE",
      description = "Add a game of your own from a file of rules. May be repeated.")
  private List<String> games = new ArrayList<>();

  @Option(
      names = "--graph",
      paramLabel = "NAME=FILE",
      description =
          "Add the game graph:NAME from a CSV file of edges, each a line from,to. May be repeated.")
  private List<String> graphs = new ArrayList<>();

  @Option(
      names = "--max-table",
      paramLabel = "PILES",
      description =
          "The largest pile to compute in a game whose values have no proved period (default: 2097152).")
  private long maxTable = Limits.DEFAULT.maxTable();

  @Option(
      names = "--max-positions",
      paramLabel = "N",
      description = "The most positions that a search may keep in memory (default: 4194304).")
  private long maxPositions = Limits.DEFAULT.maxPositions();

  public RuleSettings settings() {
    return new RuleSettings(
        Limits.of(maxTable, maxPositions),
        files("--graph", graphs, "maze=edges.csv"),
        files("--game", games, "chomp=chomp.rules"));
  }

  /** The rulebook, with its files read from the local disk. */
  public Rulebook rulebook() {
    return rulebook(FileInputStream::new);
  }

  public Rulebook rulebook(Opener opener) {
    RuleSettings settings = settings();
    SearchProgress.reportThrough(line -> new StandardStreams().note(line));
    if (!games.isEmpty()) {
      RuleWatch.warnThrough(warning -> new StandardStreams().warn(Message.of("%s", warning)));
    }
    return new Rulebook(
        new UserRules(
            settings.limits(),
            read("--graph", settings.graphFiles(), opener, GraphFile::read),
            read("--game", settings.gameFiles(), opener, RuleFile::read)));
  }

  private static Map<String, String> files(String option, List<String> values, String example) {
    Map<String, String> files = new LinkedHashMap<>();
    for (String value : values) {
      String[] halves = value.split("=", 2);
      if (halves.length < 2 || halves[0].isBlank() || halves[1].isEmpty()) {
        throw Refusal.BAD_SETTING.because(
            "%s %s: expected NAME=FILE, as in %s", option, Rejection.quote(value), example);
      }
      if (files.put(halves[0].strip(), halves[1]) != null) {
        throw Refusal.BAD_SETTING.because("%s names %s twice", option, Rejection.quote(halves[0]));
      }
    }
    return files;
  }

  private static <T> Map<String, T> read(
      String option, Map<String, String> files, Opener opener, Reader<T> reader) {
    Map<String, T> read = new HashMap<>();
    files.forEach(
        (name, path) -> {
          try (InputStream bytes = opener.open(path)) {
            read.put(name, reader.read(path, bytes));
          } catch (FileNotFoundException | NoSuchFileException missing) {
            throw Refusal.BAD_INPUT
                .because("%s: %s is not a file that can be read", option, path)
                .causedBy(missing);
          } catch (IOException failure) {
            throw Refusal.BAD_INPUT
                .because("%s: cannot read %s: %s", option, path, failure.getMessage())
                .causedBy(failure);
          }
        });
    return read;
  }
}
