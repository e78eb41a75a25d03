package dev.nimsum.sample;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Game;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.VariantTemplate;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** One {@code --variant}: a single space, or one for each draw of the params. */
final class Family implements Serializable {
  private static final int MOST_DRAWS = 10_000;
  private static final int MOST_LISTED = 100_000;

  private final VariantTemplate variant;
  private final SampleRequest request;
  private final Rulebook rulebook;
  private final List<Param> params;

  /** The only space, or one that stands for all. */
  final Space first;

  Family(String variant, SampleRequest request, Rulebook rulebook) {
    this.variant = new VariantTemplate(variant);
    this.request = request;
    this.rulebook = rulebook;
    params = request.shape().params();
    first = drawAnew(new SeededDice());
    first.checkSize();
  }

  boolean varies() {
    return !params.isEmpty();
  }

  /** Equal for two variants that are spellings of one. */
  Object identity() {
    return varies() ? variant : first.game();
  }

  /** With no params, it leaves the dice alone. */
  Space draw(SeededDice dice) {
    return varies() ? drawAnew(dice) : first;
  }

  private Space drawAnew(SeededDice dice) {
    for (int draws = 1; ; draws++) {
      Map<String, long[]> columns = new HashMap<>();
      params.forEach(
          param -> columns.put(param.key(), param.draw(dice, request.style().thorough())));
      try {
        return spaceOf(columns);
      } catch (Rejection rejection) {
        if (!varies() || rejection.reason() != Reason.BAD_PARAMS || draws == MOST_DRAWS) {
          boolean lacksColumn = !columns.keySet().containsAll(variant.names());
          throw new UsageException(
              "--variant: "
                  + rejection.getMessage()
                  + (lacksColumn ? variant.hint() : varies() ? ". No draw of --param fits it" : ""),
              rejection);
        }
      }
    }
  }

  private Space spaceOf(Map<String, long[]> columns) {
    String text = variant.fill(columns);
    Game game = varies() ? rulebook.findForOneRow(text, null) : rulebook.find(text, null);
    return Space.of(
        game, request, varies() ? Rulebook.asListed(game, text, null) : game.params(), columns);
  }

  /** The spaces of all params that the variant takes. */
  List<Space> all() {
    List<Map<String, long[]>> choices = List.of(Map.of());
    for (Param param : params) {
      if (param.count() != null
          || param.values().max() - param.values().min() >= MOST_LISTED / choices.size()) {
        throw new UsageException(
            "--exhaustive takes no set in --param, and up to "
                + MOST_LISTED
                + " choices of the others");
      }
      choices =
          choices.stream()
              .flatMap(
                  chosen ->
                      LongStream.rangeClosed(param.values().min(), param.values().max())
                          .mapToObj(
                              value -> {
                                Map<String, long[]> more = new HashMap<>(chosen);
                                more.put(param.key(), new long[] {value});
                                return more;
                              }))
              .toList();
    }
    List<Space> spaces = new ArrayList<>();
    Set<Game> games = new HashSet<>();
    for (Map<String, long[]> columns : choices) {
      try {
        Space space = varies() ? spaceOf(columns) : first;
        if (games.add(space.game()) || !request.distinct()) {
          spaces.add(space);
        }
      } catch (Rejection unfit) {
        // As in a random set, such params are passed over.
      }
    }
    return spaces;
  }
}
