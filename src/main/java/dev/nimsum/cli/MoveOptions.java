package dev.nimsum.cli;

import dev.nimsum.game.Moves;
import picocli.CommandLine.Option;

/** Which winning moves go with a label. */
final class MoveOptions {
  @Option(
      names = "--moves",
      paramLabel = "WHICH",
      description = "Add winning moves: none, one or all (default: none).")
  Moves moves = Moves.NONE;

  @Option(
      names = "--max-moves",
      paramLabel = "N",
      description = "The most moves that --moves all lists for a row (default: 1000).")
  int most = 1000;

  void check() {
    Options.checkRange("--max-moves", most, 1, Long.MAX_VALUE);
  }
}
