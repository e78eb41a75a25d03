package dev.nimsum.game.catalog;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Params;
import dev.nimsum.game.SetParams;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.Variant;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.play.Game;
import dev.nimsum.play.TakeSet;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.Limits;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns the text of a variant and its params into a game, and remembers the games with their
 * tables. Thread-safe. Only the games that were {@linkplain #keep kept} are serialized.
 */
public final class Rulebook implements Serializable {
  private final UserRules user;
  private final Map<String, Game> kept = new ConcurrentHashMap<>();

  private final transient Variants variants;

  // Apart, so that a flood of cheap sets cannot push out a table that took seconds to build.
  private final transient GameCache finiteSets = new GameCache(16 << 20);
  private final transient GameCache otherGames = new GameCache(16 << 20);

  /** The hash codes of some recent sets. Threads may race for a slot, which costs only time. */
  private final transient int[] sighted = new int[1 << 16];

  public Rulebook() {
    this(UserRules.NONE);
  }

  public Rulebook(UserRules user) {
    this.user = user;
    variants = new Variants(user.files());
  }

  public Limits limits() {
    return user.limits();
  }

  /** The numbers in a part of a variant's positions, whatever its params; 0 if it is unknown. */
  public int partWidth(String variant) {
    try {
      RuleFile file = fileOf(variant);
      return file == null ? 1 : file.partWidth();
    } catch (Rejection unknown) {
      return 0;
    }
  }

  /** Whether any game is played on boards. */
  public boolean hasBoards() {
    return user.files().values().stream().anyMatch(RuleFile::hasBoards);
  }

  /** Whether a variant is played on boards, whatever its params; false if it is unknown. */
  public boolean hasBoards(String variant) {
    try {
      RuleFile file = fileOf(variant);
      return file != null && file.hasBoards();
    } catch (Rejection unknown) {
      return false;
    }
  }

  /** Whether a variant has no {@link Game#answer}, whatever its params; false if it is unknown. */
  public boolean lacksAnswer(String variant) {
    try {
      RuleFile file = fileOf(variant);
      return file == null || !file.hasAnswer();
    } catch (Rejection unknown) {
      return false;
    }
  }

  private @Nullable RuleFile fileOf(String variant) {
    String name = variants.named(variant.split("[:：]", 2)[0]).name();
    return user.files()
        .getOrDefault(name, user.files().get(name.replaceFirst("^" + GameSpec.MISERE_PREFIX, "")));
  }

  public List<Variant> variants() {
    return variants.all();
  }

  public boolean hasRuleFiles() {
    return !user.files().isEmpty();
  }

  /** Whether any game has a formula of the user's. */
  public boolean hasFormulas() {
    return user.files().values().stream().anyMatch(RuleFile::hasFormula);
  }

  /**
   * The game of a row.
   *
   * @param variant a name, or {@code name:params}
   * @throws Rejection if there is no such game
   */
  public Game find(String variant, @Nullable String params) {
    return find(variant, params, false);
  }

  /** The same, but a set is remembered only once it comes again: each row may have its own. */
  public Game findForOneRow(String variant, @Nullable String params) {
    return find(variant, params, true);
  }

  private Game find(String variant, @Nullable String params, boolean mayBeUnique) {
    GameCache.Key key = new GameCache.Key(variant, params);
    Game game = otherGames.get(key);
    if (game == null) {
      game = finiteSets.get(key);
    }
    if (game != null) {
      return game;
    }
    Game created = create(variant, params);
    game = kept.isEmpty() ? created : kept.getOrDefault(created.toString(), created);
    if (game.takeSet() != TakeSet.FINITE) {
      return otherGames.intern(key, game);
    }
    return mayBeUnique && isNew(key) ? game : finiteSets.intern(key, game);
  }

  /** Whether this is the first time, as far as is known, that it is asked about a key. */
  private boolean isNew(GameCache.Key key) {
    int hash = key.hashCode();
    int slot = (hash ^ hash >>> 16) & (sighted.length - 1);
    boolean isNew = sighted[slot] != hash;
    sighted[slot] = hash;
    return isNew;
  }

  /** The params of the game that this text names, with a set in the order that the text has. */
  public @Nullable String paramsAsListed(String variant, @Nullable String params) {
    return asListed(find(variant, params), variant, params);
  }

  /** The same if that game is at hand. */
  public static @Nullable String asListed(Game game, String variant, @Nullable String params) {
    String column = Params.unwrap(params);
    String written = column == null ? inlineParams(variant) : column;
    return written == null || game.takeSet() != TakeSet.FINITE
        ? game.params()
        : SetParams.asListed(written, Objects.requireNonNull(game.params()));
  }

  /** Has a game travel with this rulebook, and with it whatever its table then holds. */
  public void keep(Game prepared) {
    kept.put(prepared.toString(), prepared);
    finiteSets.clear();
    otherGames.clear();
  }

  private Game create(String text, @Nullable String paramsColumn) {
    int colon = colon(text);
    Variant variant = variants.named(colon < 0 ? text : text.substring(0, colon));
    String inline = inlineParams(text);
    String column = Params.unwrap(paramsColumn);
    Game game = variant.factory().apply(inline == null ? column : inline, user);
    if (inline != null && column != null && !describes(variant, column, game)) {
      throw new Rejection(
          Reason.CONFLICTING_PARAMS,
          "the variant %s disagrees with the params %s; give the params once, or the same in both"
              .formatted(Rejection.quote(text), Rejection.quote(column)));
    }
    return game;
  }

  private static int colon(String text) {
    return text.replace('：', ':').indexOf(':');
  }

  private static @Nullable String inlineParams(String text) {
    int colon = colon(text);
    return colon < 0 ? null : Params.unwrap(text.substring(colon + 1));
  }

  private boolean describes(Variant variant, String params, Game game) {
    try {
      return variant.factory().apply(params, user).equals(game);
    } catch (Rejection notEvenValid) {
      return false;
    }
  }

  private Object readResolve() {
    Rulebook fresh = new Rulebook(user);
    fresh.kept.putAll(kept);
    return fresh;
  }
}
