package dev.nimsum.sample;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.catalog.Rulebook;
import org.jspecify.annotations.Nullable;

/** Refuses a request whose rows would leave out a part of what a solver is to be tested on. */
public final class Coverage {
  private Coverage() {}

  /** The {@code piles} are null unless the user has stated them. */
  public static void require(SampleRequest request, @Nullable Range piles, Rulebook rulebook) {
    if (!request.exhaustive() && request.rows() < request.variants().size()) {
      throw new UsageException(
          "--rows is %d, so some of the %d variants would get no case; raise it"
              .formatted(request.rows(), request.variants().size()));
    }
    for (String variant : request.variants()) {
      Family family = new Family(variant, request, rulebook);
      family.requireEnds();
      Space space = family.first;
      long drawn =
          space.sampler().mostPiles(request.variants().size() > 1 ? 0 : space.piles().min());
      if (piles != null && drawn < Math.min(piles.max(), space.game().form().mostPiles())) {
        throw new UsageException(
            "--piles is %s, but %s would get no case of more than %d, since longer ones need a search. Verify those apart: this variant alone, with --piles from %d and a small --size"
                .formatted(piles, space.game(), drawn, drawn + 1));
      }
    }
  }
}
