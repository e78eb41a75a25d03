package dev.nimsum.solve;

import dev.nimsum.rules.Ruleset;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a solver is to solve: some rules, under their name, in normal or misère play.
 *
 * @param params canonical
 * @param isMisere whether the player who cannot move wins
 */
public record GameSpec(
    String variant, @Nullable String params, Ruleset rules, boolean isMisere, Limits limits)
    implements Serializable {
  public static final String MISERE_PREFIX = "misere-";

  /** In normal play. */
  public GameSpec(String variant, @Nullable String params, Ruleset rules, Limits limits) {
    this(variant, params, rules, false, limits);
  }

  public GameSpec inMisere() {
    return new GameSpec(MISERE_PREFIX + variant, params, rules, true, limits);
  }

  /** The canonical {@code name} or {@code name:params}. */
  @Override
  public String toString() {
    return params == null ? variant : variant + ":" + params;
  }
}
