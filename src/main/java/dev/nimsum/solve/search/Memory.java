package dev.nimsum.solve.search;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** What the searches of one game have found. Threads share it. */
final class Memory {
  final PositionTable table;
  final Pruning pruning;

  /** Makes a graph for each thread. They agree on the keys. */
  final Supplier<GameGraph> graphs;

  /** How many questions have added to it. */
  final AtomicInteger questions = new AtomicInteger();

  Memory(Search.Task task) {
    table = new PositionTable(task.limit());
    pruning = new Pruning(task);
    graphs = task.graphs().get();
  }
}
