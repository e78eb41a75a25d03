package dev.nimsum.judge;

import dev.nimsum.label.BatchOfOne;
import dev.nimsum.play.Label;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Case;
import dev.nimsum.sample.DataSet;
import dev.nimsum.sample.stress.FullTest;
import dev.nimsum.solve.Scrutiny;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Generated rows, cut into tests that keep a problem's limits. The last ones fill them. */
public final class GeneratedTests implements Iterator<List<Case>> {
  private final DataSet rows;
  private final DataSet.Row row;
  private final CaseQueue queue;
  private final int mostCases;
  private final Iterator<FullTest> fullTests;
  private final AnswerFormat format;
  private final BatchOfOne kernel = BatchOfOne.forWinners(Scrutiny.SOME_ROWS);
  private long nextId;

  /** The case that did not fit into the last test. */
  private @Nullable Case waiting;

  public GeneratedTests(DataSet rows, Problem problem) {
    this.rows = rows.filling(problem.limits());
    row = this.rows.new Row();
    fullTests = this.rows.fullTests().iterator();
    queue = new CaseQueue(problem, null);
    mostCases = problem.casesPerFile();
    format = problem.protocol().format();
    waiting = nextCase();
  }

  /** Whether the next test comes before those that fill the limits. */
  boolean hasLooseRows() {
    return waiting != null;
  }

  @Override
  public boolean hasNext() {
    return hasLooseRows() || fullTests.hasNext();
  }

  @Override
  public List<Case> next() {
    if (waiting == null) {
      FullTest test = fullTests.next();
      return LongStream.range(test.start(), test.end()).mapToObj(this::caseOf).toList();
    }
    while (waiting != null && !queue.isFull(mostCases, waiting)) {
      queue.add(waiting);
      waiting = nextCase();
    }
    return queue.take();
  }

  private @Nullable Case nextCase() {
    return nextId == rows.looseRows() ? null : caseOf(nextId++);
  }

  private Case caseOf(long id) {
    row.moveTo(id);
    Label label = kernel.label(row.game(), row.piles(), 0, row.count());
    return format.prepared(Case.of(label, row.listedParams(), row.columns()), row::game);
  }
}
