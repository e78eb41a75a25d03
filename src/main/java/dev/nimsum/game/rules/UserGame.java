package dev.nimsum.game.rules;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.TableGame;
import dev.nimsum.spi.PileGame;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.Recurrence;
import dev.nimsum.theory.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A user's own game, which lists the options of a pile. */
public final class UserGame extends TableGame {
  private static final long serialVersionUID = 1;

  private final Rules rules;

  private UserGame(Rules rules, int maxTable) {
    super(rules.name, null, new GrundyTable(rules, maxTable));
    this.rules = rules;
  }

  public UserGame(PileGame game, int maxTable) {
    this(new Rules(game), maxTable);
  }

  /** The games on the class path of this thread, which on Spark holds the {@code --jars}. */
  public static List<PileGame> discover() {
    List<PileGame> games = new ArrayList<>();
    try {
      ServiceLoader.load(PileGame.class).forEach(games::add);
    } catch (ServiceConfigurationError broken) {
      throw new UsageException("cannot load a game: " + broken.getMessage(), broken);
    }
    return games;
  }

  @Override
  protected void addMovesTo(long target, int index, long pile, MoveList out) {
    Values values = valuesTo(pile);
    TreeSet<long[]> winning =
        new TreeSet<>(
            Comparator.<long[]>comparingInt(parts -> parts.length).thenComparing(Arrays::compare));
    for (long[] option : rules.options(pile)) {
      long value = 0;
      for (long part : option) {
        value ^= values.get(part);
      }
      if (value == target) {
        winning.add(canonical(option));
      }
    }
    for (long[] parts : winning) {
      if (parts.length > 1) {
        out.addSplit(index, parts);
      } else {
        out.addTake(index, pile, pile - taken(pile, parts));
      }
    }
  }

  @Override
  protected boolean allows(long pile, long[] parts) {
    return rules.options(pile).stream().anyMatch(option -> Arrays.equals(canonical(option), parts));
  }

  private static long[] canonical(long[] option) {
    return Arrays.stream(option).filter(part -> part > 0).sorted().toArray();
  }

  /** The user's class need not be serializable: it is found again by its name. */
  private static final class Rules implements Recurrence {
    private static final long serialVersionUID = 1;

    /**
     * An option costs a call and an array, where other tables' steps are one instruction or two.
     */
    private static final int STEPS_PER_OPTION = 32;

    private final String name;
    private transient volatile @Nullable PileGame game;

    Rules(PileGame game) {
      this.name = game.name();
      this.game = game;
    }

    private PileGame game() {
      PileGame found = game;
      if (found == null) {
        found =
            discover().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(
                    () ->
                        new UsageException(
                            "the game "
                                + name
                                + " is not on the executors' class path; pass its jar with --jars"));
        game = found;
      }
      return found;
    }

    List<long[]> options(long pile) {
      PileGame user = game();
      try {
        List<long[]> options = pile == 0 ? List.of() : user.options(pile);
        for (long[] option : options) {
          for (long part : option) {
            if (part < 0 || part >= pile) {
              throw new IllegalArgumentException(
                  "it lists "
                      + Arrays.toString(option)
                      + ", but a part must be from 0 to "
                      + (pile - 1));
            }
          }
        }
        return options;
      } catch (RuntimeException failure) {
        throw new UsageException(
            user.getClass().getName() + ".options(" + pile + ") failed: " + failure, failure);
      }
    }

    @Override
    public long extend(int[] values, int from) {
      long steps = 0;
      for (int pile = from; pile < values.length; pile++) {
        List<long[]> options = options(pile);
        boolean[] reached = new boolean[options.size() + 1];
        for (long[] option : options) {
          int value = 0;
          for (long part : option) {
            value ^= values[(int) part];
          }
          if (value < reached.length) {
            reached[value] = true;
          }
        }
        while (reached[values[pile]]) {
          values[pile]++;
        }
        steps += (long) STEPS_PER_OPTION * options.size();
      }
      return steps;
    }

    @Override
    public long estimateSteps(int size) {
      return (long) size * size;
    }
  }
}
