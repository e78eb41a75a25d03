package dev.nimsum.sample;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Game;
import dev.nimsum.game.PositionForm;
import dev.nimsum.game.Sampler;
import java.io.Serializable;
import java.util.Objects;

/** The positions of one game whose number of piles, and each pile's size, are in range. */
record Space(Game game, Range piles, Range size) implements Serializable {
  private static final Range DEFAULT_PILES = new Range(1, 10);
  private static final Sampler UNSTEERED = new Sampler() {};

  /** Narrows the number of piles to what the game takes, and builds its table. */
  static Space of(Game game, SampleRequest request) {
    Range asked = Objects.requireNonNullElse(request.piles(), DEFAULT_PILES);
    Range taken = new Range(game.form().fewestPiles(), game.form().mostPiles());
    long min = Math.max(asked.min(), taken.min());
    long max = Math.min(asked.max(), taken.max());
    if (min > max) {
      throw new UsageException(
          "--piles is %s, but a position of %s has %s numbers; let the range include that"
              .formatted(asked, game, taken));
    }
    Range usual = new Range(0, samplerOf(game).usualLargestPile());
    Range size = Objects.requireNonNullElse(request.size(), usual);
    long[] largest = new long[Math.max(1, game.form().fewestPiles())];
    largest[0] = size.max();
    try {
      game.evaluate(largest);
    } catch (Rejection tooLarge) {
      throw new UsageException("--size is " + size + ", but " + tooLarge.getMessage(), tooLarge);
    }
    return new Space(game, new Range(min, max), size);
  }

  Sampler sampler() {
    return samplerOf(game);
  }

  private static Sampler samplerOf(Game game) {
    return game instanceof Sampler sampler ? sampler : UNSTEERED;
  }

  /** Equal for equivalent positions. Others collide once in 2^64, which only groups them too. */
  long fingerprint(long[] position, int count) {
    PositionForm form = game.form();
    long sum = 0;
    for (int i = 0; i < count; i++) {
      if (position[i] != 0 || !form.ignoresPadding()) {
        sum += SeededDice.mix(form.ignoresOrder() ? 0 : i, position[i]);
      }
    }
    return SeededDice.mix(1, sum);
  }

  @Override
  public String toString() {
    return "%s with --piles %s and --size %s".formatted(game, piles, size);
  }
}
