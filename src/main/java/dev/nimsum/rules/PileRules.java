package dev.nimsum.rules;

import java.util.Arrays;

/** Rules in which a move changes one pile, and whose options may come as huge ranges. */
public abstract class PileRules extends PartRules {
  protected PileRules() {
    this(PositionForm.PILES, MoveStyle.TAKES);
  }

  protected PileRules(PositionForm form, MoveStyle style) {
    super(form, style);
  }

  /** Gives all that one move can make of a pile, each once. An empty pile is not asked about. */
  protected abstract void listOptions(long pile, PileOptions out);

  @Override
  public final void listOptions(long[] piles, int index, PositionOptions out) {
    listUnlessEmpty(piles[index], out);
  }

  @Override
  public final void listParts(long[] part, OptionSink out) {
    listUnlessEmpty(part[0], parts -> out.accept(parts, parts.length));
  }

  /** Spares the search's innermost loop a call and two copies. The order of piles is left to it. */
  @Override
  public final void listPositions(long[] piles, OptionSink out) {
    int last = piles.length - 1;
    for (int i = 0; i <= last; i++) {
      int index = i;
      if (i == 0 || piles[i] != piles[i - 1]) {
        listUnlessEmpty(
            piles[i],
            parts -> {
              long[] after = Arrays.copyOf(piles, piles.length + parts.length);
              after[index] = piles[last];
              System.arraycopy(parts, 0, after, last, parts.length);
              out.accept(after, after.length - 1);
            });
      }
    }
  }

  /** A token on node 0 is not an empty pile. */
  private void listUnlessEmpty(long pile, PileOptions out) {
    if (pile > 0 || !form().ignoresPadding()) {
      listOptions(pile, out);
    }
  }

  @Override
  public long countMoves(long[] piles, int from, int to) {
    return OptionCounter.count(this, Arrays.copyOfRange(piles, from, to));
  }
}
