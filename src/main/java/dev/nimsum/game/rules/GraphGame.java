package dev.nimsum.game.rules;

import dev.nimsum.game.AdditiveGame;
import dev.nimsum.game.Graph;
import dev.nimsum.game.Move;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.PileOptions;
import dev.nimsum.game.PositionForm;

/** Piles are tokens on the nodes of an acyclic graph; move one along an edge. */
public final class GraphGame extends AdditiveGame {
  private final Graph graph;

  public GraphGame(String name, Graph graph) {
    super("graph", name, PositionForm.TOKENS);
    this.graph = graph;
  }

  @Override
  protected void listOptions(long node, PileOptions out) {
    graph.listOptions(node, out);
  }

  @Override
  public boolean takesStones() {
    return false;
  }

  @Override
  public long value(long node) {
    return graph.value(node);
  }

  @Override
  protected void addMovesTo(long target, int index, long node, MoveList out) {
    graph.forEachSuccessor(node, next -> graph.value(next) != target || out.addShift(index, next));
  }

  @Override
  protected long countMoves(long[] nodes, int from, int to, int maxPositions) {
    long[] count = {0};
    for (int i = from; i < to; i++) {
      graph.forEachSuccessor(nodes[i], next -> ++count[0] > 0);
    }
    return count[0];
  }

  @Override
  public String describe(long[] nodes, Move move) {
    return "move token " + (move.index() + 1) + " to node " + move.part(0);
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
