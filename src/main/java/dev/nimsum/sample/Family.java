package dev.nimsum.sample;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.play.Game;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** One variant of a request: a single space, or one for each draw of the params. */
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

  SampleRequest.Style style() {
    return request.style();
  }

  /** Equal for two variants that are spellings of one. */
  Object identity() {
    return varies() ? variant : first.game();
  }

  /** With no params, it leaves the dice alone. */
  Space draw(SeededDice dice) {
    return varies() ? drawAnew(dice) : first;
  }

  /** Refuses a range if one of its ends makes no game, whatever the other params are. */
  void requireEnds() {
    for (Param param : params) {
      requireEnd(param, param.end(true));
      requireEnd(param, param.end(false));
    }
  }

  private void requireEnd(Param param, long[] end) {
    SeededDice dice = new SeededDice();
    for (int draws = 1; ; draws++) {
      // A thorough draw often gives the others an end too, which may be all that fits.
      Map<String, long[]> columns = drawColumns(dice, true);
      columns.put(param.key(), end);
      try {
        var unused = spaceOf(columns);
        return;
      } catch (Rejection rejection) {
        if (draws == MOST_DRAWS || params.size() == 1) {
          throw Refusal.BAD_SETTING
              .because(
                  "%s is %s, but no row can have %s: %s. Narrow the range",
                  Setting.PARAM, param, spelled(Map.of(param.key(), end)), rejection.message())
              .causedBy(rejection);
        }
      }
    }
  }

  private String spelled(Map<String, long[]> columns) {
    return params.stream()
        .filter(param -> columns.containsKey(param.key()))
        .map(
            param -> {
              long[] numbers = Objects.requireNonNull(columns.get(param.key()));
              return param.name()
                  + "="
                  + (param.count() == null ? numbers[0] : Rejection.show(numbers));
            })
        .collect(Collectors.joining(", "));
  }

  private Map<String, long[]> drawColumns(SeededDice dice, boolean thorough) {
    Map<String, long[]> columns = new HashMap<>();
    params.forEach(param -> columns.put(param.key(), param.draw(dice, thorough)));
    return columns;
  }

  private Space drawAnew(SeededDice dice) {
    for (int draws = 1; ; draws++) {
      Map<String, long[]> columns = drawColumns(dice, request.style().thorough());
      try {
        return spaceOf(columns);
      } catch (Rejection rejection) {
        if (!varies() || rejection.reason() != Reason.BAD_PARAMS || draws == MOST_DRAWS) {
          boolean lacksColumn = !columns.keySet().containsAll(variant.names());
          throw Refusal.BAD_SETTING
              .because(
                  "%s: %s%s",
                  Setting.VARIANT,
                  rejection.message(),
                  lacksColumn
                      ? variant.hint()
                      : varies() ? Message.of(". No draw of %s fits it", Setting.PARAM) : "")
              .causedBy(rejection);
        }
      }
    }
  }

  /** Params that make no game may be drawn again, but not those that make too large a one. */
  private Space spaceOf(Map<String, long[]> columns) {
    String text = variant.fill(columns);
    Game game;
    try {
      game = varies() ? rulebook.findForOneRow(text, null) : rulebook.find(text, null);
    } catch (Rejection.ParamsPastLimit limit) {
      throw varies()
          ? Refusal.PAST_LIMIT
              .because(
                  "%s allows %s, which has no answer here: %s. Narrow the range",
                  Setting.PARAM, spelled(columns), limit.message())
              .causedBy(limit)
          : limit;
    }
    return Space.of(
        game, request, varies() ? Rulebook.asListed(game, text, null) : game.params(), columns);
  }

  /** The spaces of all params that the variant takes. */
  List<Space> all() {
    List<Map<String, long[]>> choices = List.of(Map.of());
    for (Param param : params) {
      if (param.count() != null
          || param.values().max() - param.values().min() >= MOST_LISTED / choices.size()) {
        throw Refusal.PAST_LIMIT.because(
            "%s takes no set in %s, and up to %s choices of the others",
            Setting.EXHAUSTIVE, Setting.PARAM, MOST_LISTED);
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
        // As in a random set, params that make no game are passed over.
        if (unfit.reason() != Reason.BAD_PARAMS) {
          throw Refusal.BAD_SETTING
              .because("%s: %s", Setting.VARIANT, unfit.message())
              .causedBy(unfit);
        }
      }
    }
    return spaces;
  }
}
