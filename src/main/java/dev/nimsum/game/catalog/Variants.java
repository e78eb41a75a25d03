package dev.nimsum.game.catalog;

import static dev.nimsum.game.catalog.Variant.flagged;
import static dev.nimsum.game.catalog.Variant.parameterized;
import static dev.nimsum.game.catalog.Variant.plain;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Game;
import dev.nimsum.game.MisereGame;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.game.rules.Bash;
import dev.nimsum.game.rules.FibonacciNim;
import dev.nimsum.game.rules.Greedy;
import dev.nimsum.game.rules.GrundysGame;
import dev.nimsum.game.rules.Lasker;
import dev.nimsum.game.rules.MisereNim;
import dev.nimsum.game.rules.MisereSubtraction;
import dev.nimsum.game.rules.Moore;
import dev.nimsum.game.rules.Nim;
import dev.nimsum.game.rules.Octal;
import dev.nimsum.game.rules.Pointing;
import dev.nimsum.game.rules.SplitNim;
import dev.nimsum.game.rules.Staircase;
import dev.nimsum.game.rules.Subtraction;
import dev.nimsum.game.rules.TakeRange;
import dev.nimsum.game.rules.UserGame;
import dev.nimsum.game.rules.Wythoff;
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
  private static final String ANY_PILE = "piles up to 2^63-1";
  private static final String HALF_RANGE = "piles up to 2^62";
  private static final String TABLE = "piles up to --max-table";
  private static final String TABLE_OR_PERIOD = "any pile once a period is proved, else " + TABLE;
  private static final String SEARCH = "what a search of --max-positions reaches";
  private static final String MISERE = Params.squash(MisereGame.PREFIX);
  private static final String SETS = "any L..R, or up to 10,000 moves of up to 1,000,000; ";

  private static final List<Variant> BUILT_IN =
      List.of(
          plain("nim", "take any number from one pile", ANY_PILE, rules -> new Nim())
              .alsoCalled("尼姆", "尼姆游戏", "尼姆博弈", "nim游戏", "nim game"),
          flagged(
                  "staircase",
                  "ground",
                  "move stones one step down; the first pile is step 1, or with :ground the ground",
                  ANY_PILE,
                  Staircase::new)
              .alsoCalled("台阶", "台阶nim", "台阶nim游戏", "staircase nim"),
          parameterized(
                  "subtraction:S",
                  "2,5",
                  "take s from one pile, s in S: 2,5 or 1..3,7 or squares, primes, fibonacci",
                  SETS + TABLE_OR_PERIOD,
                  (set, rules) -> subtraction(SetParams.parse(set), rules))
              .alsoCalled("集合", "集合nim", "集合nim游戏", "subtraction game"),
          parameterized(
              "bash:K",
              "4",
              "another name for subtraction:1..K",
              ANY_PILE,
              (most, rules) -> subtraction(SetParams.parseBound(most), rules)),
          plain(
                  "split",
                  "replace a pile by two, each smaller than it",
                  HALF_RANGE,
                  rules -> new SplitNim())
              .alsoCalled("拆分", "拆分nim", "拆分nim游戏", "split nim"),
          flagged(
              "pointing",
              "pointer",
              "take from the pile pointed at, then point; first takes first, or with :pointer points",
              ANY_PILE,
              pointer -> new Pointing(pointer, false)),
          plain(
              "misere-nim", "as nim, but who cannot move wins", ANY_PILE, rules -> new MisereNim()),
          parameterized(
              "misere-subtraction:S",
              "1..3",
              "as subtraction, but who cannot move wins",
              "as subtraction for one pile or a set 1..k, else " + SEARCH,
              (set, rules) -> misereSubtraction(SetParams.parse(set), rules)),
          parameterized(
              "octal:CODE",
              "0.77",
              "take t and leave no pile (1), one (2) or two (4), as digit t of the code allows",
              TABLE_OR_PERIOD,
              (code, rules) -> octal(Params.octalCode(code), rules)),
          octal("kayles", "0.77", "knock down one pin of a row, or two adjacent", ANY_PILE),
          octal("dawson-chess", "0.137", "take a counter of a row with its neighbours", ANY_PILE)
              .alsoCalled("dawson's chess"),
          octal("dawson-kayles", "0.07", "knock down two adjacent pins of a row", ANY_PILE)
              .alsoCalled("dawson's kayles"),
          octal("officers", "0.6", "take one stone, and leave one pile or two", TABLE),
          plain(
                  "grundy",
                  "split a pile into two unequal non-empty piles",
                  TABLE,
                  rules -> new GrundysGame(rules.maxTable()))
              .alsoCalled("grundy's game"),
          plain(
                  "lasker",
                  "as nim, or split a pile into two non-empty piles",
                  HALF_RANGE,
                  rules -> new Lasker())
              .alsoCalled("lasker's nim"),
          parameterized(
                  "moore:K",
                  "2",
                  "take any numbers from 1 to K piles at once",
                  ANY_PILE,
                  (most, rules) -> new Moore(Params.positive(most)))
              .alsoCalled("moore's nim"),
          plain("greedy", "take any number from a largest pile", ANY_PILE, rules -> new Greedy())
              .alsoCalled("greedy nim"),
          plain(
                  "wythoff",
                  "take from one of two piles, or the same number from both",
                  "exactly two " + ANY_PILE,
                  rules -> new Wythoff())
              .alsoCalled("wythoff's game"),
          plain(
                  "fibonacci",
                  "[n]: take 1 to n-1; [n, m]: take 1 to m; then at most twice the last take",
                  "n and m up to 2^63-1",
                  rules -> new FibonacciNim())
              .alsoCalled("fibonacci nim"),
          parameterized(
              "graph:NAME",
              "maze",
              "piles are tokens on the nodes of --graph NAME=edges.csv; move one along an edge",
              "up to 10,000,000 edges and no cycle",
              (name, rules) -> rules.graphGame(name)));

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
    for (PileGame game : UserGame.discover()) {
      add(
          game.getClass().getName(),
          plain(
              String.valueOf(game.name()),
              game.rule(),
              TABLE,
              rules -> new UserGame(game, rules.limits())),
          String.valueOf(game.name()));
    }
    files.forEach(
        (name, file) ->
            add(
                "--game",
                new Variant(
                    name + "[:PARAMS]",
                    "as its rule file defines it",
                    file.hasFormula() ? "what its formula answers" : SEARCH,
                    List.of(),
                    (params, rules) ->
                        file.game(name, Params.wholeNumbers(params), rules.limits())),
                name));
  }

  private static Game subtraction(SetParams set, Rulebook rules) {
    if (set.isOneToK()) {
      return new Bash(set.toString(), set.largest());
    }
    String params = set.toString();
    int maxTable = rules.maxTable();
    return set.isRange()
        ? new TakeRange(
            params,
            set.smallest(),
            set.largest(),
            set.isListable() ? () -> listed(SetParams.parse(params), maxTable) : null)
        : listed(set, maxTable);
  }

  private static Game listed(SetParams set, int maxTable) {
    return new Subtraction(set.toString(), set.toMoveSet(), maxTable);
  }

  private static Game misereSubtraction(SetParams set, Rulebook rules) {
    if (set.isOneToK()) {
      return new MisereNim(set.toString(), set.largest());
    }
    return set.isRange() && !set.isListable()
        ? new MisereGame(subtraction(set, rules), rules.limits().maxPositions())
        : new MisereSubtraction(set.toString(), set.toMoveSet(), rules.limits());
  }

  /**
   * The misère form of a game, which is searched unless it has a variant or a formula of its own.
   */
  private Game misere(Game normal, Rulebook rules) {
    Variant own = byName.get(MISERE + Params.squash(normal.variant()));
    if (own != null) {
      return own.factory().apply(normal.params(), rules);
    }
    return normal instanceof Pointing
        ? new Pointing(normal.hasMoves(), true)
        : new MisereGame(normal, rules.limits().maxPositions());
  }

  private static Game octal(String code, Rulebook rules) {
    return new Octal("octal", code, code, rules.maxTable());
  }

  private static Variant octal(String name, String code, String rule, String limits) {
    return plain(
        name,
        rule + " (" + code + ")",
        limits,
        rules -> new Octal(name, null, code, rules.maxTable()));
  }

  private void add(String origin, Variant variant, String name) {
    // The name becomes a folder's, and "sum" is what a sum of different games is called.
    if (!name.matches("[a-z][a-z0-9-]{0,63}")
        || name.equals("sum")
        || byName.putIfAbsent(Params.squash(name), variant) != null) {
      throw new UsageException(
          origin
              + " names its game "
              + Rejection.quote(name)
              + "; expected lower-case letters, digits and hyphens, and no other variant's name");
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
    if (normal != null && !normal.name().startsWith(MisereGame.PREFIX)) {
      return new Variant(
          MisereGame.PREFIX + normal.usage(),
          normal.rule(),
          SEARCH,
          List.of(),
          (params, rules) -> misere(normal.factory().apply(params, rules), rules));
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
