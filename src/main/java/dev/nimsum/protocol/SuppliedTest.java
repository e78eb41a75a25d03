package dev.nimsum.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A judge's test, as its file has it.
 *
 * @param groupStarts the indexes of the cases that come first in their group
 * @param graded the indexes of the cases that have a true answer; the rows of the others were
 *     rejected or left out
 */
public record SuppliedTest(String name, String text, int cases, BitSet groupStarts, BitSet graded)
    implements Serializable {
  /** No case is {@code graded} yet. */
  public static SuppliedTest read(Protocol protocol, String name, byte[] bytes) throws IOException {
    CaseReader reader = protocol.read(InputText.ofFile(name, new ByteArrayInputStream(bytes)));
    BitSet groupStarts = new BitSet();
    int cases = 0;
    while (reader.next()) {
      groupStarts.set(cases++, reader.startsGroup());
    }
    return new SuppliedTest(name, new String(bytes, UTF_8), cases, groupStarts, new BitSet());
  }

  /** A test that is written from these cases. */
  public static SuppliedTest of(Protocol protocol, String name, List<Case> cases) {
    SolverInput input = protocol.write(cases);
    BitSet graded = new BitSet();
    graded.set(0, cases.size());
    return new SuppliedTest(name, input.text(), input.cases().size(), input.groupStarts(), graded);
  }

  /** As a solver's input, given the {@code graded} cases. The first stands in for all others. */
  public SolverInput asInput(List<Case> known) {
    List<Case> all = new ArrayList<>(cases);
    for (int index = 0, next = 0; index < cases; index++) {
      all.add(known.get(graded.get(index) ? next++ : 0));
    }
    BitSet standIns = (BitSet) graded.clone();
    standIns.flip(0, cases);
    return new SolverInput(text, all, groupStarts, standIns);
  }
}
