package dev.nimsum.game.rules;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.Limits;
import dev.nimsum.game.PartGame;
import dev.nimsum.game.PositionForm;
import dev.nimsum.game.search.Rules;
import dev.nimsum.spi.PileGame;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** A user's own game, whose options come from a {@link PileGame}. */
public final class UserGame extends PartGame {
  /** The user's class need not be serializable: it is found again by its name. */
  private transient volatile @Nullable PileGame rules;

  public UserGame(PileGame rules, Limits limits) {
    super(rules.name(), null, PositionForm.PILES, limits);
    this.rules = rules;
  }

  /** The games on the class path of this thread, which on Spark holds the {@code --jars}. */
  public static List<PileGame> discover() {
    try {
      return ServiceLoader.load(PileGame.class).stream().map(ServiceLoader.Provider::get).toList();
    } catch (ServiceConfigurationError broken) {
      throw new UsageException("cannot load a game: " + broken.getMessage(), broken);
    }
  }

  @Override
  protected void listParts(long pile, Rules.Sink out) {
    for (long[] option : pile == 0 ? List.<long[]>of() : checkedOptions(rules(), pile)) {
      out.accept(option, option.length);
    }
  }

  @Override
  protected boolean capsSteps() {
    return true;
  }

  /** Such a game is promised to end where its table does. */
  @Override
  public long value(long pile) {
    var unused = Objects.requireNonNull(table()).covering(pile, this);
    return super.value(pile);
  }

  private static List<long[]> checkedOptions(PileGame user, long pile) {
    try {
      List<long[]> options = user.options(pile);
      for (long[] option : options) {
        for (long part : option) {
          if (part < 0 || part >= pile) {
            throw new IllegalArgumentException(
                "it lists %s, but a part must be from 0 to %s"
                    .formatted(Arrays.toString(option), pile - 1));
          }
        }
      }
      return options;
    } catch (RuntimeException failure) {
      throw new UsageException(
          user.getClass().getName() + ".options(" + pile + ") failed: " + failure, failure);
    }
  }

  private PileGame rules() {
    PileGame known = rules;
    if (known != null) {
      return known;
    }
    for (PileGame found : discover()) {
      if (found.name().equals(variant())) {
        rules = found;
        return found;
      }
    }
    throw new UsageException(
        "the game %s is not on the executors' class path; pass its jar with --jars"
            .formatted(this));
  }
}
