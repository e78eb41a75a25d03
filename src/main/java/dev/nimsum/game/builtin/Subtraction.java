package dev.nimsum.game.builtin;

import dev.nimsum.error.Message;
import dev.nimsum.game.SetParams;
import dev.nimsum.game.Variant;
import dev.nimsum.play.Game;
import dev.nimsum.play.TakeSet;
import dev.nimsum.rules.PileOptions;
import dev.nimsum.rules.PileRules;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.Limits;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.TableSolver;
import dev.nimsum.theory.BlockMex;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.MoveSet;
import dev.nimsum.theory.SubtractionSieve;
import dev.nimsum.theory.Values;

/** Take from one pile a number of stones that is in a given set. */
public final class Subtraction extends PileRules {
  public static final Variant VARIANT =
      Variant.parameterized(
              "subtraction:S",
              "2,5",
              "take s from one pile, s in S: 2,5 or 1..3,7 or squares, primes, fibonacci",
              Message.of(
                  "any L..R, or up to 10,000 moves of up to 1,000,000; %s",
                  Variant.TABLE_OR_PERIOD),
              (set, user) -> game(SetParams.parse(set), user.limits()))
          .alsoCalled("集合", "集合nim", "集合nim游戏", "subtraction game");

  private final MoveSet set;

  Subtraction(MoveSet set) {
    this.set = set;
  }

  static Game game(SetParams params, Limits limits) {
    if (params.isOneToK() || params.isRange()) {
      return TakeRange.game(params, limits);
    }
    MoveSet set = params.toMoveSet();
    GameSpec spec = spec(params, new Subtraction(set), limits);
    return new Game(new Table(spec, set), TakeSet.of(set));
  }

  static GameSpec spec(SetParams params, Ruleset rules, Limits limits) {
    return new GameSpec("subtraction", params.toString(), rules, limits);
  }

  @Override
  protected void listOptions(long pile, PileOptions out) {
    int[] takes = members(set, pile);
    int count = MoveSet.countUpTo(takes, pile);
    out.leaveAnyOf(count, i -> pile - takes[count - 1 - i]);
  }

  static void addTakes(
      MoveSet set, Values values, long target, int index, long pile, MoveList out) {
    int[] takes = members(set, pile);
    for (int i = MoveSet.countUpTo(takes, pile) - 1; i >= 0; i--) {
      long left = pile - takes[i];
      if (values.get(left) == target && !out.addTake(index, pile, left)) {
        return;
      }
    }
  }

  /** Only a finite set, which ignores the bound, has answers for piles past the largest table. */
  private static int[] members(MoveSet set, long bound) {
    return set.upTo((int) Math.min(bound, GrundyTable.LARGEST_LIMIT));
  }

  private static final class Table extends TableSolver {
    private final MoveSet set;

    /** Threads may race for it, which costs only time. */
    private transient boolean wasEvaluated;

    Table(GameSpec spec, MoveSet set) {
      super(spec, new SubtractionSieve(set, false));
      this.set = set;
    }

    @Override
    protected void addMovesTo(long target, int index, long pile, MoveList out) {
      addTakes(set, valuesTo(pile), target, index, pile, out);
    }

    /** Where every row has a set of its own, a table would serve just one position. */
    @Override
    protected long valueWithoutTable(long largestPile, long[] piles, int from, int to) {
      if (wasEvaluated
          || largestPile > spec().limits().maxTable()
          || !BlockMex.suits(set, largestPile)) {
        return -1;
      }
      wasEvaluated = true;
      return BlockMex.evaluate(set, (int) largestPile, piles, from, to);
    }
  }
}
