package dev.nimsum.game.catalog;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Game;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A family of games under one name: how it is written, what it is, and how to make one.
 *
 * @param usage the name with a placeholder for its params, such as {@code moore:K}
 * @param factory makes the game of some params, or of none
 */
public record Variant(
    String usage,
    String rule,
    String limits,
    List<String> aliases,
    BiFunction<@Nullable String, Rulebook, Game> factory) {

  /** A variant that takes no params. */
  static Variant plain(String name, String rule, String limits, Function<Rulebook, Game> factory) {
    return new Variant(
        name,
        rule,
        limits,
        List.of(),
        (params, rulebook) -> {
          if (params != null) {
            throw Params.bad(params, "none for " + name);
          }
          return factory.apply(rulebook);
        });
  }

  /** A variant that has a second form, chosen by one word. */
  static Variant flagged(
      String name, String flag, String rule, String limits, Function<Boolean, Game> factory) {
    return new Variant(
        name + "[:" + flag + "]",
        rule,
        limits,
        List.of(),
        (params, rulebook) -> factory.apply(Params.isFlag(params, flag)));
  }

  /** A variant that needs params, such as those of the example. */
  static Variant parameterized(
      String usage,
      String example,
      String rule,
      String limits,
      BiFunction<String, Rulebook, Game> factory) {
    String name = nameIn(usage);
    return new Variant(
        usage,
        rule,
        limits,
        List.of(),
        (params, rulebook) -> {
          if (params == null) {
            throw new Rejection(
                Reason.BAD_PARAMS, name + " needs params, as in " + name + ":" + example);
          }
          return factory.apply(params, rulebook);
        });
  }

  Variant alsoCalled(String... names) {
    return new Variant(usage, rule, limits, List.of(names), factory);
  }

  private static String nameIn(String usage) {
    return usage.split("[\\[:]", -1)[0];
  }

  public String name() {
    return nameIn(usage);
  }
}
