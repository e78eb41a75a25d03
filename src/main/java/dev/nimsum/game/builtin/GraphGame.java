package dev.nimsum.game.builtin;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.game.Graph;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.Variant;
import dev.nimsum.play.Game;
import dev.nimsum.rules.MoveStyle;
import dev.nimsum.rules.PileOptions;
import dev.nimsum.rules.PileRules;
import dev.nimsum.rules.PositionForm;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.PileSolver;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Piles are tokens on the nodes of an acyclic graph; move one along an edge. */
public final class GraphGame extends PileRules {
  public static final Variant VARIANT =
      Variant.parameterized(
          "graph:NAME",
          "maze",
          "piles are tokens on the nodes of a graph; move one along an edge",
          Message.of("up to 10,000,000 edges from %s NAME=edges.csv, and no cycle", Setting.GRAPH),
          GraphGame::game);

  private final Graph graph;

  private GraphGame(Graph graph) {
    super(PositionForm.TOKENS, MoveStyle.TOKENS);
    this.graph = graph;
  }

  /** On the graph of this name, in any letter case unless that leaves a choice. */
  private static Game game(String name, UserRules user) {
    Map<String, Graph> graphs = user.graphs();
    List<String> names =
        graphs.containsKey(name)
            ? List.of(name)
            : graphs.keySet().stream().filter(name::equalsIgnoreCase).toList();
    if (names.size() != 1) {
      throw new Rejection(
          Reason.BAD_PARAMS,
          Message.of(
              "there is no graph %s; give its edges with %s%s",
              Rejection.quote(name),
              Setting.GRAPH,
              graphs.isEmpty() ? "" : " (given: " + String.join(", ", graphs.keySet()) + ")"));
    }
    Graph graph = Objects.requireNonNull(graphs.get(names.get(0)));
    GameSpec spec = new GameSpec("graph", names.get(0), new GraphGame(graph), user.limits());
    return new Game(new NodeValues(spec, graph));
  }

  @Override
  protected void listOptions(long node, PileOptions out) {
    graph.listOptions(node, out);
  }

  @Override
  public long countMoves(long[] nodes, int from, int to) {
    long[] count = {0};
    for (int i = from; i < to; i++) {
      graph.forEachSuccessor(nodes[i], next -> ++count[0] > 0);
    }
    return count[0];
  }

  private static final class NodeValues extends PileSolver {
    private final Graph graph;

    NodeValues(GameSpec spec, Graph graph) {
      super(spec);
      this.graph = graph;
    }

    @Override
    protected long pileValue(long node) {
      return graph.value(node);
    }

    @Override
    protected void addMovesTo(long target, int index, long node, MoveList out) {
      graph.forEachSuccessor(
          node, next -> graph.value(next) != target || out.addShift(index, next));
    }

    @Override
    protected String explainValues() {
      return "The value g of a node is the least that none of its edges leads to.";
    }

    @Override
    public long usualLargestPile() {
      return graph.largestNode();
    }
  }
}
