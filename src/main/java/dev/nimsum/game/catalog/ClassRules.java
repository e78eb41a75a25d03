package dev.nimsum.game.catalog;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.rules.MoveStyle;
import dev.nimsum.rules.OptionSink;
import dev.nimsum.rules.PartRules;
import dev.nimsum.rules.PositionForm;
import dev.nimsum.spi.PileGame;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The rules that a user has written as a {@link PileGame} class. */
final class ClassRules extends PartRules {
  private final String name;

  /** The user's class need not be serializable: it is found again by its name. */
  private transient volatile @Nullable PileGame rules;

  ClassRules(PileGame rules) {
    super(PositionForm.PILES, MoveStyle.TAKES);
    name = String.valueOf(rules.name());
    this.rules = rules;
  }

  /** The games on the class path of this thread, which on Spark holds the user's jars. */
  static List<PileGame> discover() {
    try {
      return ServiceLoader.load(PileGame.class).stream().map(ServiceLoader.Provider::get).toList();
    } catch (ServiceConfigurationError broken) {
      throw Refusal.BAD_RULES
          .because("cannot load a game: %s", broken.getMessage())
          .causedBy(broken);
    }
  }

  @Override
  public void listParts(long[] part, OptionSink out) {
    long pile = part[0];
    for (long[] option : pile == 0 ? List.<long[]>of() : checkedOptions(rules(), pile)) {
      out.accept(option, option.length);
    }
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
      throw Refusal.BAD_RULES
          .because("%s.options(%s) failed: %s", user.getClass().getName(), pile, failure)
          .causedBy(failure);
    }
  }

  private PileGame rules() {
    PileGame known = rules;
    if (known != null) {
      return known;
    }
    for (PileGame found : discover()) {
      if (found.name().equals(name)) {
        rules = found;
        return found;
      }
    }
    throw Refusal.BAD_RULES.because(
        "the game %s is not on the executors' class path; pass its jar with %s",
        name, Setting.JARS);
  }
}
