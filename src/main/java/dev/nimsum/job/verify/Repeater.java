package dev.nimsum.job.verify;

import dev.nimsum.error.Setting;
import dev.nimsum.judge.process.Program;
import dev.nimsum.protocol.Case;
import java.util.List;

/** Words the commands that show a failure again. Only the way in knows how its user runs one. */
public interface Repeater {
  /** The same commands, as files keep them: with no secret of the solver's. */
  Repeater storedFor(Program program);

  /** Shows nimsum's own answer; empty if the position is too long for a command. */
  String solve(Case position);

  /** Feeds the solver with no file; empty if the input is too long, or it cannot run alone. */
  String pipe(Program program, String input);

  /** Whether the solver can be run on a file of the output, with no help from nimsum. */
  boolean canRedirect(Program program);

  String redirect(Program program, String file);

  /**
   * Verifies the solver on these cases, which a file of the output holds.
   *
   * @param reading the setting that is needed to read the file, whose {@code value} follows
   */
  String verify(Program program, List<Case> cases, String file, Setting reading, String value);
}
