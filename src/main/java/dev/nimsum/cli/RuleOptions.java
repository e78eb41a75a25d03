package dev.nimsum.cli;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Graph;
import dev.nimsum.game.catalog.GraphFile;
import dev.nimsum.game.catalog.Rulebook;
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
final class RuleOptions {
  /** Opens a file that the user named. */
  interface Opener {
    InputStream open(String path) throws IOException;
  }

  @Option(
      names = "--max-table",
      paramLabel = "PILES",
      description = "The largest pile of a table with no proved period (default: 2097152).")
  private long maxTable = Rulebook.DEFAULT_MAX_TABLE;

  @Option(
      names = "--graph",
      paramLabel = "NAME=FILE",
      description = "The edges of the variant graph:NAME, as CSV lines from,to. May be repeated.")
  private List<String> graphs = new ArrayList<>();

  long maxTable() {
    return maxTable;
  }

  /** The rulebook, with graphs read from local files. */
  Rulebook rulebook() {
    return rulebook(FileInputStream::new);
  }

  Rulebook rulebook(Opener opener) {
    Map<String, Graph> byName = new HashMap<>();
    graphFiles().forEach((name, file) -> byName.put(name, read(opener, file)));
    return new Rulebook(maxTable, byName);
  }

  Map<String, String> graphFiles() {
    Map<String, String> files = new LinkedHashMap<>();
    for (String option : graphs) {
      String[] halves = option.split("=", 2);
      if (halves.length < 2 || halves[0].isBlank() || halves[1].isEmpty()) {
        throw new UsageException(
            "--graph " + Rejection.quote(option) + ": expected NAME=FILE, as in maze=edges.csv");
      }
      if (files.put(halves[0].strip(), halves[1]) != null) {
        throw new UsageException("--graph names " + Rejection.quote(halves[0]) + " twice");
      }
    }
    return files;
  }

  private static Graph read(Opener opener, String path) {
    try (InputStream lines = opener.open(path)) {
      return GraphFile.read(path, lines);
    } catch (FileNotFoundException | NoSuchFileException missing) {
      throw new UsageException("--graph: " + path + " is not a file that can be read", missing);
    } catch (IOException failure) {
      throw new UsageException(
          "--graph: cannot read " + path + ": " + failure.getMessage(), failure);
    }
  }
}
