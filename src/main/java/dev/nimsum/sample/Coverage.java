package dev.nimsum.sample;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.game.catalog.Rulebook;
import org.jspecify.annotations.Nullable;

/** Refuses a request whose rows would leave out a part of what a solver is to be tested on. */
public final class Coverage {
  private Coverage() {}

  /** The {@code piles} are null unless the user has stated them. */
  public static void require(SampleRequest request, @Nullable Range piles, Rulebook rulebook) {
    if (!request.exhaustive() && request.rows() < request.variants().size()) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s, so some of the %s variants would get no case; raise it",
          Setting.ROWS, request.rows(), request.variants().size());
    }
    for (String variant : request.variants()) {
      Family family = new Family(variant, request, rulebook);
      family.requireEnds();
      Space space = family.first;
      if (space.isPlayed()) {
        requireStarts(request, space.starts().positions().size());
        continue;
      }
      long drawn =
          space.sampler().mostPiles(request.variants().size() > 1 ? 0 : space.piles().min());
      if (piles != null && drawn < Math.min(piles.max(), space.game().form().mostPiles())) {
        throw Refusal.PAST_LIMIT.because(
            "%s is %s, but %s would get no case of more than %s, since longer ones need a search. Verify those apart: this variant alone, with %s from %s and a small %s",
            Setting.PILES, piles, space.game(), drawn, Setting.PILES, drawn + 1, Setting.SIZE);
      }
    }
  }

  private static void requireStarts(SampleRequest request, int starts) {
    if (!request.exhaustive() && request.rows() / request.variants().size() < starts) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s, so some of the %s starts would get no case; raise it",
          Setting.ROWS, request.rows(), starts);
    }
  }
}
