package dev.nimsum.game;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.play.Game;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.GameSolver;
import dev.nimsum.solve.GameSpec;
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
    Message limits,
    List<String> aliases,
    BiFunction<@Nullable String, UserRules, Game> factory) {
  public static final Message ANY_PILE = Message.of("piles up to 2^63-1");
  public static final Message HALF_RANGE = Message.of("piles up to 2^62");
  public static final Message TABLE = Message.of("piles up to %s", Setting.MAX_TABLE);
  public static final Message TABLE_OR_PERIOD =
      Message.of("any pile once a period is proved, else %s", TABLE);
  public static final Message SEARCH =
      Message.of("what a search of %s reaches", Setting.MAX_POSITIONS);

  public Variant(
      String usage,
      String rule,
      Message limits,
      BiFunction<@Nullable String, UserRules, Game> factory) {
    this(usage, rule, limits, List.of(), factory);
  }

  /** A built-in variant that takes no params. */
  public static Variant plain(
      String name,
      String rule,
      Message limits,
      Ruleset rules,
      Function<GameSpec, GameSolver> solver) {
    return plain(name, rule, limits, user -> solver.apply(spec(name, null, rules, user)));
  }

  public static Variant plain(
      String name, String rule, Message limits, Function<UserRules, GameSolver> solver) {
    return new Variant(
        name,
        rule,
        limits,
        (params, user) -> {
          if (params != null) {
            throw Params.bad(params, "none for " + name);
          }
          return new Game(solver.apply(user));
        });
  }

  /** Of a built-in game, whose name tells whether it is in misère play. */
  public static GameSpec spec(String name, @Nullable String params, Ruleset rules, UserRules user) {
    return new GameSpec(
        name, params, rules, name.startsWith(GameSpec.MISERE_PREFIX), user.limits());
  }

  /** A variant that has a second form, chosen by one word. The factory gets that word, or null. */
  public static Variant flagged(
      String name,
      String flag,
      String rule,
      Message limits,
      BiFunction<@Nullable String, UserRules, Game> factory) {
    return new Variant(
        name + "[:" + flag + "]",
        rule,
        limits,
        (params, user) -> factory.apply(Params.isFlag(params, flag) ? flag : null, user));
  }

  /** A variant that needs params, such as those of the example. */
  public static Variant parameterized(
      String usage,
      String example,
      String rule,
      Message limits,
      BiFunction<String, UserRules, Game> factory) {
    String name = nameIn(usage);
    return new Variant(
        usage,
        rule,
        limits,
        (params, user) -> {
          if (params == null) {
            throw new Rejection(
                Reason.BAD_PARAMS, name + " needs params, as in " + name + ":" + example);
          }
          return factory.apply(params, user);
        });
  }

  public Variant alsoCalled(String... names) {
    return new Variant(usage, rule, limits, List.of(names), factory);
  }

  private static String nameIn(String usage) {
    return usage.split("[\\[:]", -1)[0];
  }

  public String name() {
    return nameIn(usage);
  }
}
