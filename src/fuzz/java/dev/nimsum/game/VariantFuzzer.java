package dev.nimsum.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.error.Rejection;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.play.Game;
import dev.nimsum.solve.Limits;

/** Any variant and params give a game or a rejection, and a game's own name leads back to it. */
public final class VariantFuzzer {
  private static final Rulebook RULES = new Rulebook(UserRules.NONE.with(new Limits(64, 64)));

  private VariantFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    String[] cells = new String(data, UTF_8).split("\0", 2);
    Game game;
    try {
      game = RULES.find(cells[0], cells.length > 1 ? cells[1] : null);
    } catch (Rejection rejection) {
      assertThat(rejection.getMessage().chars().noneMatch(Character::isISOControl)).isTrue();
      return;
    }
    assertThat(RULES.find(game.toString(), null)).isEqualTo(game);
    assertThat(RULES.find(game.variant(), game.params())).isEqualTo(game);
  }
}
