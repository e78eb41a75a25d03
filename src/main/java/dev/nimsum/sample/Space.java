package dev.nimsum.sample;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Game;
import dev.nimsum.game.Symmetry;
import dev.nimsum.game.rules.GraphGame;
import java.io.Serializable;
import java.util.Objects;

/** The positions of one game whose number of piles, and each pile's size, are in range. */
record Space(Game game, Range piles, Range size) implements Serializable {
  private static final Range DEFAULT_PILES = new Range(1, 10);
  private static final Range DEFAULT_SIZE = new Range(0, 1000);

  /** Narrows the number of piles to what the game takes, and builds its table. */
  static Space of(Game game, SampleRequest request) {
    Range asked = Objects.requireNonNullElse(request.piles(), DEFAULT_PILES);
    long min = Math.max(asked.min(), game.fewestPiles());
    long max = Math.min(asked.max(), game.mostPiles());
    Range piles = new Range(min, max);
    if (piles.min() > piles.max()) {
      throw new UsageException(
          "--piles is %s, but a position of %s has %s numbers; let the range include that"
              .formatted(asked, game, new Range(game.fewestPiles(), game.mostPiles())));
    }
    Range usual =
        game instanceof GraphGame graph ? new Range(0, graph.largestNode()) : DEFAULT_SIZE;
    Range size = Objects.requireNonNullElse(request.size(), usual);
    long[] largest = new long[Math.max(1, game.fewestPiles())];
    largest[0] = size.max();
    try {
      game.evaluate(largest);
    } catch (Rejection tooLarge) {
      throw new UsageException("--size is " + size + ", but " + tooLarge.getMessage(), tooLarge);
    }
    return new Space(game, piles, size);
  }

  /** Equal for equivalent positions. Others collide once in 2^64, which only groups them too. */
  long fingerprint(long[] position, int count) {
    Symmetry symmetry = game.symmetry();
    long sum = 0;
    for (int i = 0; i < count; i++) {
      if (position[i] != 0 || !symmetry.ignoresPadding()) {
        sum += SeededDice.mix(symmetry.ignoresOrder() ? 0 : i, position[i]);
      }
    }
    return SeededDice.mix(1, sum);
  }

  @Override
  public String toString() {
    return "%s with --piles %s and --size %s".formatted(game, piles, size);
  }
}
