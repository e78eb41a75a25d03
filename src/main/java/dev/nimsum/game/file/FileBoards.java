package dev.nimsum.game.file;

import dev.nimsum.game.file.RuleRunner.Section;
import dev.nimsum.rules.BoardRules;
import java.util.Objects;
import java.util.function.Consumer;

/** The rules of a rule file that defines {@code board}, with one list of params. */
final class FileBoards extends BoardRules {
  private final RuleRunner runner;
  private final String dead;
  private final boolean isSymmetric;

  FileBoards(RuleRunner runner) {
    this.runner = runner;
    RuleRunner.Instance instance = runner.newInstance();
    BoardFields claims = Objects.requireNonNull(instance.type().board());
    dead = claims.deadOf(instance.body());
    isSymmetric = claims.isSymmetric(instance.body());
  }

  @Override
  public void listBoards(char[][] board, Consumer<char[][]> out) {
    var unused = runner.call(Section.RULES, new Argument.OfBoard(board, out));
  }

  @Override
  public String dead() {
    return dead;
  }

  @Override
  public boolean isSymmetric() {
    return isSymmetric;
  }
}
