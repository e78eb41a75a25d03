package dev.nimsum.protocol.layout;

import dev.nimsum.error.Refusal;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.ListedSet;
import dev.nimsum.sample.require.Operand;
import dev.nimsum.sample.require.Term;
import java.util.ArrayList;
import java.util.List;

/** What a layout has room for. */
record LayoutCapacity(InputLayout layout) implements Capacity {
  @Override
  public int mostCases() {
    return layout.mostCases();
  }

  @Override
  public boolean mayShareInput(Case one, Case other) {
    return !layout.hasSharedHeader
        || new CaseGroups(layout, List.of(one, other)).endOf(layout.root, 0, 2) == 2;
  }

  @Override
  public boolean holdsPiles() {
    return layout.boards == null;
  }

  @Override
  public boolean holdsBoards() {
    return layout.boards != null;
  }

  @Override
  public boolean tellsWidth() {
    return layout.boards != null && layout.boards.width() != null;
  }

  @Override
  public boolean listsSet() {
    return layout.listsSet;
  }

  @Override
  public int sizeOfRules(Case position) {
    if (!layout.listsSet) {
      return 0;
    }
    long[] set = ListedSet.of(position);
    if (set == null) {
      throw Refusal.BAD_SETTING.because(
          "%s lists a subtraction set of up to %s moves, and %s has none; use single, cases or jsonl",
          layout.name.describe(), ListedSet.MOST_MOVES, position);
    }
    return set.length;
  }

  @Override
  public List<String> columns() {
    return layout.columns;
  }

  @Override
  public boolean isList(String column) {
    Length length = layout.lengths.get(1 + layout.columns.indexOf(column));
    return length.step() != 0 || length.fixed() != 1;
  }

  @Override
  public List<Operand> operands() {
    List<Operand> sources = new ArrayList<>();
    sources.add(new Operand("pile", Term.PILES, exceeds(layout.piles(), 1)));
    layout.columns.forEach(column -> sources.add(Operand.column(column, isList(column))));
    List<Operand> all = new ArrayList<>(sources.subList(holdsPiles() ? 0 : 1, sources.size()));
    int width = layout.partWidth;
    for (int place = 0; place < width; place++) {
      all.add(
          new Operand(
              "pile" + (place + 1), new Term.Place(place, width), exceeds(layout.piles(), width)));
    }
    for (int source = 0; source < sources.size(); source++) {
      Length length = layout.lengths.get(source);
      String count = length.slot() < 0 ? "" : layout.counts.get(length.slot());
      if (!count.isEmpty() && length.step() > 0) {
        Term list = sources.get(source).term();
        all.add(new Operand(count, new Term.Count(list, length.fixed(), length.step()), false));
      }
    }
    return all;
  }

  private static boolean exceeds(Length length, int numbers) {
    return length.step() != 0 || length.fixed() > numbers;
  }

  /** Only the user's own layout is taken for a statement of the number of piles. */
  @Override
  public int pileStep() {
    return layout.name.isRegistered() || holdsBoards()
        ? 1
        : (int) Math.min(layout.piles().step(), CaseReader.MOST_NUMBERS);
  }

  @Override
  public long fixedPiles() {
    return layout.name.isRegistered() ? 0 : layout.piles().fixed();
  }

  @Override
  public void checkParts(String game, int width) {
    int places = layout.partWidth;
    boolean isOnePart =
        width == 1 && layout.piles().step() == 0 && layout.piles().fixed() == places;
    if (places > 0 && places != width && !isOnePart) {
      throw Refusal.BAD_SETTING.because(
          "%s has parts of %s numbers, but those of %s have %s; write %s",
          layout.name.describe(),
          places,
          game,
          width,
          width == 1 ? "plain pile" : "pile1 to pile" + width);
    }
    if (places == 0 && width > 1 && PileLists.areAmbiguous(layout.root, width)) {
      throw Refusal.BAD_SETTING.because(
          "%s is ambiguous: a part of %s has %s numbers, which may stand in one list or come one from each. Write pile1 to pile%s, as in {n / pile1*n / pile2*n} or {n / (pile1 pile2)*n}",
          layout.name.describe(), game, width, width);
    }
  }
}
