package dev.nimsum.solve.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Makes one part of all the parts of a position, for questions whose answers do not add up. Its key
 * has their keys in order, without the tiny ones that have no move.
 */
public final class WholeGraph implements GameGraph {
  private static final int TINY = 4;
  private static final int REMEMBERED_BITS = 10;

  private final GameGraph graph;
  private final Keys sorted = new Keys();

  /** Some short keys that have been looked at, by their hashes, and whether they are left out. */
  private final long[] seen = new long[1 << REMEMBERED_BITS];

  private final boolean[] isIdle = new boolean[seen.length];
  private int[] starts = new int[8];

  /** The graph leaves out no part as known. */
  public WholeGraph(GameGraph graph) {
    this.graph = graph;
  }

  @Override
  public int split(long[] numbers, int from, int to, Keys out) {
    Keys parts = new Keys();
    graph.split(numbers, from, to, parts);
    join(parts, out);
    return 0;
  }

  @Override
  public void listOptions(long[] keys, int at, OptionKeys out) {
    int end = at + Keys.length(keys[at]);
    int first = firstPart(keys, at);
    for (int part = first, before = -1; part < end; part += Keys.length(keys[part])) {
      if (before < 0 || Keys.compare(keys, before, part) != 0) {
        int moved = part;
        graph.listOptions(
            keys,
            moved,
            new OptionKeys() {
              @Override
              public boolean wantsNext() {
                return out.wantsNext();
              }

              @Override
              public void end(int known) {
                addWords(keys, first, moved);
                addWords(keys, moved + length(keys[moved]), end);
                join(this, out);
                size = 0;
                out.end(0);
              }
            });
      }
      before = part;
    }
  }

  private static int firstPart(long[] keys, int at) {
    return Keys.isShort(keys[at]) ? at : at + 1;
  }

  /** Adds the one key of these parts. */
  public void join(Keys parts, Keys out) {
    long[] words = parts.words;
    int count = 0;
    for (int at = 0; at < parts.size; at += Keys.length(words[at])) {
      if (!isIdle(words, at)) {
        if (count == starts.length) {
          starts = Arrays.copyOf(starts, 2 * count);
        }
        int place = count++;
        for (; place > 0 && Keys.compare(words, starts[place - 1], at) > 0; place--) {
          starts[place] = starts[place - 1];
        }
        starts[place] = at;
      }
    }
    sorted.size = 0;
    for (int i = 0; i < count; i++) {
      sorted.addWords(words, starts[i], starts[i] + Keys.length(words[starts[i]]));
    }
    if (sorted.size == 1) {
      out.addWord(sorted.words[0]);
    } else {
      out.add(sorted.words, sorted.size);
    }
  }

  private boolean isIdle(long[] keys, int at) {
    if (!Keys.isShort(keys[at]) || graph.size(keys, at) > TINY) {
      return false;
    }
    int slot = (int) (Keys.hash(keys[at]) >>> -REMEMBERED_BITS);
    if (seen[slot] != keys[at]) {
      isIdle[slot] = !hasMove(keys, at);
      seen[slot] = keys[at];
    }
    return isIdle[slot];
  }

  private boolean hasMove(long[] keys, int at) {
    var options =
        new OptionKeys() {
          boolean isAsked;

          @Override
          public boolean wantsNext() {
            isAsked = true;
            return false;
          }

          @Override
          public void end(int known) {}
        };
    graph.listOptions(keys, at, options);
    return options.isAsked;
  }

  @Override
  public float size(long[] keys, int at) {
    float size = 0;
    int end = at + Keys.length(keys[at]);
    for (int part = firstPart(keys, at); part < end; part += Keys.length(keys[part])) {
      size += graph.size(keys, part);
    }
    return size;
  }

  @Override
  public int tangle(long[] keys, int at) {
    int tangle = 0;
    int end = at + Keys.length(keys[at]);
    for (int part = firstPart(keys, at); part < end; part += Keys.length(keys[part])) {
      tangle += graph.tangle(keys, part);
    }
    return tangle;
  }

  @Override
  public String show(long[] keys, int at) {
    List<String> parts = new ArrayList<>();
    int end = at + Keys.length(keys[at]);
    for (int part = firstPart(keys, at); part < end; part += Keys.length(keys[part])) {
      parts.add(graph.show(keys, part));
    }
    return String.join(" + ", parts.subList(0, Math.min(parts.size(), TINY)))
        + (parts.size() > TINY ? " + ..." : "");
  }
}
