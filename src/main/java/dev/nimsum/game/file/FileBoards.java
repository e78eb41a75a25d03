package dev.nimsum.game.file;

import dev.nimsum.game.file.RuleRunner.Section;
import dev.nimsum.rules.BoardRules;
import dev.nimsum.rules.Boards;
import dev.nimsum.solve.board.ClaimCheck;
import dev.nimsum.solve.board.PassedBoards;
import dev.nimsum.solve.board.WrongClaim;
import dev.nimsum.solve.search.ThreadCache;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rules of a rule file that defines {@code board}, with one list of params. */
final class FileBoards extends BoardRules {
  private final RuleRunner runner;
  private final RuleFile file;
  private final String dead;
  private final boolean isSymmetric;
  private final PassedBoards passed = new PassedBoards();

  /** Once one row has shown a claim to be wrong, no other may rest on it. */
  private transient volatile @Nullable WrongClaim failure;

  FileBoards(RuleRunner runner, RuleFile file) {
    this.runner = runner;
    this.file = file;
    RuleRunner.Instance instance = runner.newInstance();
    BoardFields claims = Objects.requireNonNull(instance.type().board());
    dead = claims.deadOf(instance.body());
    isSymmetric = claims.isSymmetric(instance.body());
  }

  @Override
  public void listBoards(char[][] board, Consumer<char[][]> out) {
    var unused = runner.call(Section.RULES, new Argument.OfBoard(board, out));
  }

  /** No row gets a label before the claims have been tested on it. */
  @Override
  public void check(long[] piles, int from, int to) {
    WrongClaim earlier = failure;
    if (earlier != null) {
      throw earlier;
    }
    if (isSymmetric || !dead.isEmpty()) {
      ClaimCheck check =
          ThreadCache.get(
              this,
              ClaimCheck.class,
              () -> new ClaimCheck(this, file.source(), runner.toString(), passed));
      try {
        Boards.in(piles, from, to).forEach(board -> check.check(board, file::linesForNextBoard));
      } catch (WrongClaim wrong) {
        failure = wrong;
        throw wrong;
      }
    }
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
