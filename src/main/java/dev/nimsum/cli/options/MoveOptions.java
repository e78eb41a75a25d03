package dev.nimsum.cli.options;

import dev.nimsum.cli.syntax.Compatible;
import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.cli.syntax.Options;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Moves;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What goes with a label beside the winner and the Grundy value. */
@Heading("Labels")
public class MoveOptions {
  @Compatible("none")
  @Option(
      names = "--moves",
      paramLabel = "WHICH",
      description =
          "The winning moves to add: none, one or all. The default is none, but one in solve.")
  public @Nullable Moves moves;

  @Option(
      names = "--add",
      split = ",",
      paramLabel = "C",
      completionCandidates = AddableNames.class,
      description = "Add more labels: ${COMPLETION-CANDIDATES}.")
  public List<String> added = new ArrayList<>();

  @Option(
      names = "--no-grundy",
      description =
          "Leave out the Grundy value. A game that needs a search is then solved far sooner.")
  public boolean noGrundy;

  @Compatible(Compatible.ALWAYS)
  @Option(
      names = "--max-moves",
      paramLabel = "N",
      description = "The most moves to list for one position (default: 1000).")
  public int most = 1000;

  static final class AddableNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return LabelColumn.addableNames().iterator();
    }
  }

  public void check() {
    Options.checkRange("--max-moves", most, 1, Long.MAX_VALUE);
    var unused = columns(Moves.NONE);
  }

  public List<LabelColumn> columns(Moves usual) {
    return LabelColumn.with(Objects.requireNonNullElse(moves, usual), added, noGrundy);
  }

  /** Whether they ask for other labels than the usual two. */
  public boolean addsAny() {
    return !columns(Moves.NONE).equals(LabelColumn.with(Moves.NONE));
  }
}
