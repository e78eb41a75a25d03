package dev.nimsum.game.builtin;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.game.SetParams;
import dev.nimsum.game.Variant;
import dev.nimsum.play.Game;
import dev.nimsum.play.TakeSet;
import dev.nimsum.solve.Explanations;
import dev.nimsum.solve.GameSolver;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.Limits;
import dev.nimsum.solve.MisereSearch;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.SumKind;
import dev.nimsum.solve.Tabled;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.MoveSet;
import dev.nimsum.theory.SubtractionSieve;
import java.util.Arrays;
import java.util.List;

/** Solves {@link Subtraction} in misère play. A table answers one pile, and a search several. */
public final class MisereSubtraction extends GameSolver implements Tabled {
  public static final Variant VARIANT =
      Variant.parameterized(
          "misere-subtraction:S",
          "1..3",
          "as subtraction, but who cannot move wins",
          Message.of("as subtraction for one pile or a set 1..k, else %s", Variant.SEARCH),
          (set, user) -> game(SetParams.parse(set), user.limits()));

  private final MoveSet set;
  private final GrundyTable table;

  private MisereSubtraction(GameSpec spec, MoveSet set) {
    super(spec, SumKind.ALONE);
    this.set = set;
    table = new GrundyTable(new SubtractionSieve(set, true), spec.limits().maxTable());
  }

  private static Game game(SetParams params, Limits limits) {
    if (params.isOneToK()) {
      GameSpec spec = Subtraction.spec(params, new TakeRange(1, params.largest()), limits);
      return new Game(new MisereNim(spec.inMisere(), params.largest()), TakeSet.FINITE);
    }
    if (params.isRange() && !params.isListable()) {
      return TakeRange.game(params, limits).inMisere();
    }
    MoveSet set = params.toMoveSet();
    GameSpec spec = Subtraction.spec(params, new Subtraction(set), limits);
    return new Game(new MisereSubtraction(spec.inMisere(), set), TakeSet.of(set));
  }

  @Override
  public long mostPiles(long fewest) {
    return fewest <= 1 ? 1 : Long.MAX_VALUE;
  }

  @Override
  public GrundyTable table() {
    return table;
  }

  @Override
  public long value(long[] piles, int from, int to) {
    long pile = 0;
    for (int i = from; i < to; i++) {
      if (pile > 0 && piles[i] > 0) {
        return searchSeveral(Arrays.copyOfRange(piles, from, to));
      }
      pile |= piles[i];
    }
    return table.covering(pile, spec()).get(pile);
  }

  private long searchSeveral(long[] piles) {
    Limits limits = spec().limits();
    for (long pile : piles) {
      // The members of an infinite set up to such a pile are too many even to list.
      if (set.largest() == 0 && pile > Math.max(limits.maxPositions(), limits.maxTable())) {
        throw new Rejection(
            Reason.SEARCH_LIMIT,
            Message.of(
                "pile %s is too large for a search of %s; raise %s, or take smaller piles",
                pile, spec(), Setting.MAX_POSITIONS));
      }
    }
    return searchWhole(piles);
  }

  @Override
  public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    if (Arrays.stream(piles, from, to).filter(pile -> pile > 0).count() > 1) {
      super.addWinningMoves(piles, from, to, value, out);
      return;
    }
    for (int i = from; i < to; i++) {
      Subtraction.addTakes(set, table.covering(piles[i], spec()), 0, i - from, piles[i], out);
    }
  }

  @Override
  public List<String> explain(long[] piles) {
    long value = value(piles);
    String finding;
    if (value == 0) {
      finding = "There is a move, and every move leaves a winning position.";
    } else if (spec().rules().countMoves(piles, 0, piles.length) == 0) {
      finding = "There is no move.";
    } else {
      finding = "Some move leaves a losing position.";
    }
    return List.of(MisereSearch.WHO_WINS, finding, Explanations.verdict(value));
  }
}
