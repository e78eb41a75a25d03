package dev.nimsum.game;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import java.util.List;
import java.util.Map;

/** Piles are tokens on the nodes of an acyclic graph; move one along an edge. */
public final class GraphGame extends AdditiveGame {
  private static final long serialVersionUID = 1;

  private final Graph graph;

  private GraphGame(String name, Graph graph) {
    super("graph", name);
    this.graph = graph;
  }

  static Game of(String name, Map<String, Graph> graphs) {
    List<String> names =
        graphs.keySet().stream()
            .filter(
                known ->
                    graphs.containsKey(name) ? known.equals(name) : known.equalsIgnoreCase(name))
            .toList();
    Graph graph = names.size() == 1 ? graphs.get(names.get(0)) : null;
    if (graph == null) {
      throw new Rejection(
          Reason.BAD_PARAMS,
          "there is no graph "
              + Rejection.quote(name)
              + "; give its edges with --graph NAME=edges.csv"
              + (graphs.isEmpty() ? "" : " (given: " + String.join(", ", graphs.keySet()) + ")"));
    }
    return new GraphGame(names.get(0), graph);
  }

  @Override
  public long value(long node) {
    return graph.value(node);
  }

  @Override
  void addMovesTo(long target, int index, long node, MoveList out) {
    graph.forEachSuccessor(node, next -> graph.value(next) != target || out.addShift(index, next));
  }

  @Override
  boolean allows(long node, long[] parts) {
    return parts.length <= 1 && graph.hasEdge(node, parts.length == 0 ? 0 : parts[0]);
  }

  @Override
  public String describe(long[] nodes, Move move) {
    return "move token " + (move.index() + 1) + " to node " + move.left(0);
  }

  @Override
  String explainValues() {
    return "The value g of a node is the least that none of its edges leads to.";
  }

  @Override
  public Symmetry symmetry() {
    return Symmetry.ORDER;
  }

  public long largestNode() {
    return graph.largestNode();
  }
}
