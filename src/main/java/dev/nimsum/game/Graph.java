package dev.nimsum.game;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;
import dev.nimsum.rules.PileOptions;
import dev.nimsum.solve.Explanations;
import dev.nimsum.theory.Mex;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** An acyclic graph with the Grundy value of every node. Immutable. */
public final class Graph implements Serializable {
  private static final int UNSEEN = -1;
  private static final int ON_PATH = -2;

  /** The nodes in ascending order; null if they are small enough to be their own indexes. */
  private final long @Nullable [] nodes;

  /** The edges of index i are {@code targets[starts[i] .. starts[i + 1])}, ascending. */
  private final int[] starts;

  private final int[] targets;
  private final int[] values;

  /**
   * The graph of these edges.
   *
   * @param source what messages call the input
   * @param ends the two ends of each edge in turn; the array is overwritten
   * @throws UsageException if the edges form a cycle
   */
  public static Graph of(String source, long[] ends) {
    Graph graph = new Graph(ends);
    graph.computeValues(source);
    return graph;
  }

  private Graph(long[] ends) {
    long largest = Arrays.stream(ends).max().orElse(-1);
    nodes = largest < ends.length + 1024L ? null : distinct(ends);
    int count = nodes == null ? (int) largest + 1 : nodes.length;
    starts = new int[count + 1];
    targets = new int[ends.length / 2];
    values = new int[count];
    for (int i = 0; i < ends.length; i += 2) {
      ends[i] = indexOf(ends[i]);
      starts[(int) ends[i]]++;
    }
    for (int i = 0; i < count; i++) {
      starts[i + 1] += starts[i];
    }
    for (int i = 0; i < ends.length; i += 2) {
      targets[--starts[(int) ends[i]]] = indexOf(ends[i + 1]);
    }
    for (int i = 0; i < count; i++) {
      Arrays.sort(targets, starts[i], starts[i + 1]);
    }
  }

  private static long[] distinct(long[] ends) {
    long[] sorted = ends.clone();
    Arrays.sort(sorted);
    int count = 0;
    for (long node : sorted) {
      if (count == 0 || node != sorted[count - 1]) {
        sorted[count++] = node;
      }
    }
    return count == sorted.length ? sorted : Arrays.copyOf(sorted, count);
  }

  /** A depth-first search with its own stack, since a path may be millions of nodes long. */
  private void computeValues(String source) {
    Arrays.fill(values, UNSEEN);
    int[] path = new int[Math.min(values.length, targets.length + 1)];
    int[] nextEdge = new int[path.length];
    Mex mex = new Mex();
    for (int root = 0; root < values.length; root++) {
      int depth = values[root] == UNSEEN ? enter(root, 0, path, nextEdge) : 0;
      while (depth > 0) {
        int index = path[depth - 1];
        if (nextEdge[depth - 1] == starts[index + 1]) {
          values[index] = valueOf(index, mex);
          depth--;
          continue;
        }
        int target = targets[nextEdge[depth - 1]++];
        if (values[target] == ON_PATH) {
          throw cycle(source, Arrays.stream(path, 0, depth).dropWhile(i -> i != target).toArray());
        }
        if (values[target] == UNSEEN) {
          depth = enter(target, depth, path, nextEdge);
        }
      }
    }
  }

  private int enter(int index, int depth, int[] path, int[] nextEdge) {
    values[index] = ON_PATH;
    path[depth] = index;
    nextEdge[depth] = starts[index];
    return depth + 1;
  }

  private int valueOf(int index, Mex mex) {
    mex.clear();
    for (int edge = starts[index]; edge < starts[index + 1]; edge++) {
      mex.add(values[targets[edge]]);
    }
    return mex.value();
  }

  private UsageException cycle(String source, int[] cycle) {
    return Refusal.BAD_RULES.because(
        "%s has the cycle %s -> %s; a game must end, so remove one of these edges",
        source,
        Explanations.list(cycle.length, " -> ", i -> Long.toString(nodeAt(cycle[i]))),
        nodeAt(cycle[0]));
  }

  /** Negative if the node is in no edge and has no index. */
  private int indexOf(long node) {
    if (nodes != null) {
      return Arrays.binarySearch(nodes, node);
    }
    return node < values.length ? (int) node : -1;
  }

  private long nodeAt(int index) {
    return nodes == null ? index : nodes[index];
  }

  public int value(long node) {
    int index = indexOf(node);
    return index < 0 ? 0 : values[index];
  }

  /** Gives where a token on the node may go. */
  public void listOptions(long node, PileOptions out) {
    int index = indexOf(node);
    if (index >= 0) {
      out.leaveAnyOf(starts[index + 1] - starts[index], i -> nodeAt(targets[starts[index] + i]));
    }
  }

  /**
   * Visits where a token on the node may go, ascending and each once, while the visitor says so.
   */
  public void forEachSuccessor(long node, LongPredicate visitor) {
    int index = indexOf(node);
    if (index < 0) {
      return;
    }
    for (int edge = starts[index]; edge < starts[index + 1]; edge++) {
      boolean repeated = edge > starts[index] && targets[edge] == targets[edge - 1];
      if (!repeated && !visitor.test(nodeAt(targets[edge]))) {
        return;
      }
    }
  }

  public long largestNode() {
    return values.length == 0 ? 0 : nodeAt(values.length - 1);
  }
}
