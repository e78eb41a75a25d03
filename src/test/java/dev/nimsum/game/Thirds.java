package dev.nimsum.game;

import dev.nimsum.spi.PileGame;
import java.util.ArrayList;
import java.util.List;

/**
 * A user's game for the tests: take one stone or half, or cut a pile into three near-equal ones.
 */
public final class Thirds implements PileGame {
  @Override
  public String name() {
    return "thirds";
  }

  @Override
  public List<long[]> options(long pile) {
    List<long[]> options =
        new ArrayList<>(List.of(new long[] {pile - 1}, new long[] {pile / 2, 0}));
    if (pile > 1) {
      options.add(new long[] {(pile + 2) / 3, (pile + 1) / 3, pile / 3});
    }
    return options;
  }
}
