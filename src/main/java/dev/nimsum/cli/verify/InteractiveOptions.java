package dev.nimsum.cli.verify;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.cli.syntax.Options;
import dev.nimsum.error.Refusal;
import dev.nimsum.protocol.MoveFormat;
import dev.nimsum.protocol.Protocol;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** How a solver plays against nimsum. */
@Heading("A judge's format")
final class InteractiveOptions {
  @Option(
      names = "--interactive",
      description =
          "The solver prints the winner of a case, and then plays that side against nimsum to the end.")
  boolean plays;

  @Option(
      names = "--move-format",
      paramLabel = "TEXT",
      description =
          "The line that tells a move of such a game (default: '{move_pile} {move_take}'). '{after}' fits any game.")
  String moves = MoveFormat.USUAL;

  void check(CommandSpec spec, AnswerOptions answers) {
    // Even from a config file: the class would pass with no game played.
    if (plays && answers.className != null) {
      throw Refusal.BAD_SETTING.because(
          "a class only names winners, and cannot play; give --solver COMMAND, or leave --interactive out");
    }
    if (plays && !answers.hasProgram()) {
      Options.refuseTyped(spec, List.of("--interactive", "--move-format"), "goes with --solver");
    }
    if (!plays) {
      Options.refuseTyped(spec, List.of("--move-format"), "goes with --interactive");
    }
  }

  Protocol applyTo(Protocol protocol) {
    return plays ? protocol.playedWith(new MoveFormat(moves)) : protocol;
  }
}
