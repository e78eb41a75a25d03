package dev.nimsum.sample;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.SetParams;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.play.Game;
import dev.nimsum.sample.require.Leeway;
import dev.nimsum.sample.require.PileRepair;
import dev.nimsum.sample.require.Requirements;
import dev.nimsum.sample.require.Term;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One variant of a request: a single space, or one for each draw of the params. */
final class Family implements Serializable {
  private static final int MOST_DRAWS = 10_000;
  private static final int MOST_LISTED = 100_000;

  private final VariantTemplate variant;
  private final SampleRequest request;
  private final Rulebook rulebook;
  private final List<Param> params;
  private final Requirements requirements;

  /** The only space, or one that stands for all. */
  final Space first;

  Family(String variant, SampleRequest request, Rulebook rulebook) {
    this.variant = new VariantTemplate(variant);
    this.request = request;
    this.rulebook = rulebook;
    params = request.shape().params();
    requirements = request.shape().requirements();
    checkRequirements();
    Space drawn = drawAnew(new SeededDice(), null);
    Space narrowed = narrowed(drawn, !varies());
    if (narrowed == null) {
      throw unmet(drawn);
    }
    first = narrowed;
    first.checkSize();
  }

  private void checkRequirements() {
    if (requirements.concernPiles() && !request.shape().starts().isEmpty()) {
      throw Refusal.BAD_SETTING.because(
          "%s concerns the piles, which play from %s decides; give %s and %s in its place",
          requirements.describe(), Setting.START, Setting.PILES, Setting.SIZE);
    }
    for (String column : requirements.columns()) {
      boolean isFixedSet = column.equals(requirements.listedSet()) && variant.names().isEmpty();
      if (!isFixedSet && params.stream().noneMatch(param -> param.key().equals(column))) {
        throw Refusal.BAD_SETTING.because(
            "%s names the column %s, which no row would have; draw it with %s",
            Setting.REQUIRE, column.toUpperCase(Locale.ROOT), Setting.PARAM);
      }
    }
    if (!requirements.isEmpty() && !leeway(null).settle()) {
      throw unmet(null);
    }
  }

  /** With the ranges of the piles, if a space tells them. */
  UsageException unmet(@Nullable Space space) {
    SampleRequest.Shape shape = request.shape();
    Message ranges =
        space != null
            ? space.describeRanges()
            : Message.of(
                "%s%s%s",
                variant.text(),
                shape.piles() == null ? "" : Message.of(", %s %s", Setting.PILES, shape.piles()),
                shape.size() == null ? "" : Message.of(", %s %s", Setting.SIZE, shape.size()));
    return Refusal.BAD_SETTING.because(
        "%s cannot be met: no case keeps to it, or too few to find one, in %s%s. Widen a range, or drop a requirement",
        requirements.describe(),
        ranges,
        varies()
            ? Message.of(
                ", %s %s",
                Setting.PARAM,
                params.stream().map(Param::toString).collect(Collectors.joining("; ")))
            : "");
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
    return varies() ? drawAnew(dice, first) : first;
  }

  /** Refuses a range if one of its ends makes no game, whatever the other params are. */
  void requireEnds() {
    for (Param param : narrowedParams()) {
      requireEnd(param, param.end(true));
      requireEnd(param, param.end(false));
    }
  }

  private void requireEnd(Param param, long[] end) {
    SeededDice dice = new SeededDice();
    for (int draws = 1; ; draws++) {
      // A thorough draw often gives the others an end too, which may be all that fits.
      Map<String, long[]> columns = drawFreely(dice, true);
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

  private Map<String, long[]> drawFreely(SeededDice dice, boolean thorough) {
    Map<String, long[]> columns = new HashMap<>();
    params.forEach(param -> columns.put(param.key(), param.draw(dice, thorough)));
    return columns;
  }

  /** Each is drawn from what the earlier ones leave; null if that is nothing. */
  private @Nullable Map<String, long[]> drawColumns(SeededDice dice, @Nullable Space like) {
    boolean thorough = request.style().thorough();
    if (requirements.isEmpty()) {
      return drawFreely(dice, thorough);
    }
    Leeway leeway = leeway(like);
    Map<String, long[]> columns = new HashMap<>();
    // Numbers come first, since a set would leave them only the ends of their ranges.
    for (Param param :
        params.stream().sorted(Comparator.comparing(each -> each.count() != null)).toList()) {
      if (!leeway.settle()) {
        return null;
      }
      long[] numbers = param.within(leeway).draw(dice, thorough);
      if (requirements.sort(param.term())) {
        Arrays.sort(numbers);
      }
      leeway.fix(param.term(), numbers);
      columns.put(param.key(), numbers);
    }
    return columns;
  }

  /** With the ranges of the piles in a space, or else with those that are stated. */
  private Leeway leeway(@Nullable Space space) {
    SampleRequest.Shape shape = request.shape();
    return space == null
        ? Param.leeway(requirements, shape.piles(), shape.size(), params)
        : Param.leeway(requirements, space.piles(), space.size(), params);
  }

  private List<Param> narrowedParams() {
    Leeway leeway = leeway(first);
    return requirements.isEmpty() || !leeway.settle()
        ? params
        : params.stream().map(param -> param.within(leeway)).toList();
  }

  /** Its columns as the requirements see them. */
  private Map<String, long[]> columnsOf(Space space) {
    if (requirements.listedSet() == null) {
      return space.columns();
    }
    Map<String, long[]> columns = new HashMap<>(space.columns());
    String set = space.listedSet();
    columns.put(
        requirements.listedSet(),
        set == null ? new long[0] : SetParams.members(set).limit(Param.MOST_MEMBERS).toArray());
    return columns;
  }

  /** The part of it that the requirements leave, with its own columns or with any; or null. */
  private @Nullable Space narrowed(Space space, boolean byColumns) {
    if (requirements.isEmpty()) {
      return space;
    }
    Map<String, long[]> columns = columnsOf(space);
    if (!requirements.allow(columns)) {
      return null;
    }
    if (!requirements.concernPiles()) {
      return space;
    }
    Leeway leeway = leeway(space);
    if (byColumns) {
      columns.forEach((key, numbers) -> leeway.fix(new Term.Column(key), numbers));
    }
    Range size = space.size();
    return leeway.settle()
        ? space.within(leeway, new PileRepair(requirements, columns, size.min(), size.max()))
        : null;
  }

  /** With no space to be {@code like}, it is the first, and is not narrowed yet. */
  private Space drawAnew(SeededDice dice, @Nullable Space like) {
    for (int draws = 1; ; draws++) {
      Map<String, long[]> columns = drawColumns(dice, like);
      try {
        Space space = columns == null ? null : spaceOf(columns);
        if (space != null && like != null) {
          space = narrowed(space, true);
        }
        if (space != null && (like != null || !varies() || requirements.allow(columnsOf(space)))) {
          return space;
        }
        if (draws == MOST_DRAWS) {
          throw unmet(like);
        }
      } catch (Rejection rejection) {
        if (!varies() || rejection.reason() != Reason.BAD_PARAMS || draws == MOST_DRAWS) {
          boolean lacksColumn =
              !params.stream().map(Param::key).toList().containsAll(variant.names());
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
    for (Param param : narrowedParams()) {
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
        Space space = varies() ? narrowed(spaceOf(columns), true) : first;
        if (space != null && (games.add(space.game()) || !request.distinct())) {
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
