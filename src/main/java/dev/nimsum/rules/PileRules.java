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
