package dev.nimsum.judge;

import dev.nimsum.label.BatchOfOne;
import dev.nimsum.play.Label;
import dev.nimsum.protocol.Case;
import dev.nimsum.sample.DataSet;
import dev.nimsum.solve.Scrutiny;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Generated rows, cut into tests that keep a problem's limits. */
public final class GeneratedTests implements Iterator<List<Case>> {
  private final DataSet rows;
  private final DataSet.Row row;
  private final CaseQueue queue;
  private final int mostCases;
  private final BatchOfOne kernel = BatchOfOne.forWinners(Scrutiny.SOME_ROWS);
  private long id;

  /** The case that did not fit into the last test. */
  private @Nullable Case waiting;

  public GeneratedTests(DataSet rows, Problem problem) {
    this.rows = rows;
    row = rows.new Row();
    queue = new CaseQueue(problem, null);
    mostCases = problem.casesPerFile();
    waiting = nextCase();
  }

  @Override
  public boolean hasNext() {
    return waiting != null;
  }

  @Override
  public List<Case> next() {
    if (waiting == null) {
      throw new NoSuchElementException();
    }
    while (waiting != null && !queue.isFull(mostCases, waiting)) {
      queue.add(waiting);
      waiting = nextCase();
    }
    return queue.take();
  }

  private @Nullable Case nextCase() {
    if (id == rows.rows()) {
      return null;
    }
    row.moveTo(id++);
    Label label = kernel.label(row.game(), row.piles(), 0, row.count());
    return Case.of(label, row.listedParams(), row.columns());
  }
}
