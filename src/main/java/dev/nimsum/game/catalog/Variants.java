package dev.nimsum.game.catalog;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.game.Params;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.Variant;
import dev.nimsum.game.builtin.Bash;
import dev.nimsum.game.builtin.FibonacciNim;
import dev.nimsum.game.builtin.GraphGame;
import dev.nimsum.game.builtin.Greedy;
import dev.nimsum.game.builtin.GrundysGame;
import dev.nimsum.game.builtin.Lasker;
import dev.nimsum.game.builtin.MisereNim;
import dev.nimsum.game.builtin.MisereSubtraction;
import dev.nimsum.game.builtin.Moore;
import dev.nimsum.game.builtin.Nim;
import dev.nimsum.game.builtin.Octal;
import dev.nimsum.game.builtin.Pointing;
import dev.nimsum.game.builtin.SplitNim;
import dev.nimsum.game.builtin.Staircase;
import dev.nimsum.game.builtin.Subtraction;
import dev.nimsum.game.builtin.Wythoff;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.play.Game;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.SolverChoice;
import dev.nimsum.spi.PileGame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** The registry: every variant, found by any forgivable spelling of its name. */
final class Variants {
  private static final String MISERE = Params.squash(GameSpec.MISERE_PREFIX);

  private static final List<Variant> BUILT_IN =
      List.of(
          Nim.VARIANT,
          Staircase.VARIANT,
          Subtraction.VARIANT,
          Bash.VARIANT,
          SplitNim.VARIANT,
          Pointing.VARIANT,
          MisereNim.VARIANT,
          MisereSubtraction.VARIANT,
          Octal.VARIANT,
          Octal.KAYLES,
          Octal.DAWSON_CHESS,
          Octal.DAWSON_KAYLES,
          Octal.OFFICERS,
          GrundysGame.VARIANT,
          Lasker.VARIANT,
          Moore.VARIANT,
          Greedy.VARIANT,
          Wythoff.VARIANT,
          FibonacciNim.VARIANT,
          GraphGame.VARIANT);

  private final List<Variant> all = new ArrayList<>(BUILT_IN);
  private final Map<String, Variant> byName = new LinkedHashMap<>();

  /**
   * The built-in variants, those that this thread's class loader finds, and those of rule files.
   */
  Variants(Map<String, RuleFile> files) {
    for (Variant variant : all) {
      byName.put(Params.squash(variant.name()), variant);
      variant.aliases().forEach(alias -> byName.put(Params.squash(alias), variant));
    }
    // Like the misère forms that are searched, it is not listed.
    byName.put(Params.squash(Pointing.MISERE.name()), Pointing.MISERE);
    for (PileGame game : ClassRules.discover()) {
      String name = String.valueOf(game.name());
      Ruleset rules = new ClassRules(game);
      add(
          game.getClass().getName(),
          Variant.plain(
              name,
              game.rule(),
              Variant.SEARCH,
              user -> SolverChoice.general(new GameSpec(name, null, rules, user.limits()))),
          name);
    }
    files.forEach(
        (name, file) ->
            add(
                Setting.GAME,
                new Variant(
                    name + "[:PARAMS]",
                    "as its rule file defines it",
                    file.hasFormula() ? Message.of("what its formula answers") : Variant.SEARCH,
                    (params, user) -> file.game(name, Params.wholeNumbers(params), user.limits())),
                name));
  }

  /** The misère form of a game, which is searched unless it has a variant of its own. */
  private Game misere(Game normal, UserRules user) {
    Variant own = byName.get(MISERE + Params.squash(normal.variant()));
    return own == null ? normal.inMisere() : own.factory().apply(normal.params(), user);
  }

  private void add(Object origin, Variant variant, String name) {
    // The name becomes a folder's, and "sum" is what a sum of different games is called.
    if (!name.matches("[a-z][a-z0-9-]{0,63}")
        || name.equals("sum")
        || byName.putIfAbsent(Params.squash(name), variant) != null) {
      throw Refusal.BAD_RULES.because(
          "%s names its game %s; expected lower-case letters, digits and hyphens, and no other variant's name",
          origin, Rejection.quote(name));
    }
    all.add(variant);
  }

  List<Variant> all() {
    return List.copyOf(all);
  }

  Variant named(String name) {
    String squashed = Params.squash(name);
    Variant variant = byName.get(squashed);
    if (variant != null) {
      return variant;
    }
    Variant normal =
        squashed.startsWith(MISERE) ? byName.get(squashed.substring(MISERE.length())) : null;
    if (normal != null && !normal.name().startsWith(GameSpec.MISERE_PREFIX)) {
      return new Variant(
          GameSpec.MISERE_PREFIX + normal.usage(),
          normal.rule(),
          Variant.SEARCH,
          (params, user) -> misere(normal.factory().apply(params, user), user));
    }
    if (squashed.isEmpty()) {
      throw new Rejection(
          Reason.MISSING_VARIANT, "the variant is empty; expected a name such as nim");
    }
    throw new Rejection(
        Reason.UNKNOWN_VARIANT,
        "unknown variant %s; the nearest is '%s' (nimsum variants lists them all)"
            .formatted(
                Rejection.quote(name),
                nearest(squashed.substring(0, Math.min(squashed.length(), 40))).name()));
  }

  private Variant nearest(String squashed) {
    // The start of a name, such as "misere", is as near as one slip.
    ToIntFunction<String> distance =
        name -> name.startsWith(squashed) ? 1 : editDistance(squashed, name);
    return Collections.min(
            byName.entrySet(), Map.Entry.comparingByKey(Comparator.comparingInt(distance)))
        .getValue();
  }

  /** Written out because the commands that start no Spark do not have its libraries. */
  private static int editDistance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();

    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, 1 + Math.min(row[j], row[j - 1]));
      }
    }
    return row[to.length()];
  }
}
