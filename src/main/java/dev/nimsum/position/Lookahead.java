package dev.nimsum.position;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Rejection;
import dev.nimsum.theory.TableMemory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps rows that go round more large tables than fit from building one each. As soon as such a
 * table is dropped, the rest of the batch is answered game by game. Until then this does nothing.
 */
public final class Lookahead<T> {
  private final PositionReader positions;
  private final IntFunction<@Nullable T> answer;
  private final Map<Integer, T> answers = new HashMap<>();
  private final Map<Integer, Rejection> rejections = new HashMap<>();
  private int rows;
  private long droppedBefore;
  private boolean hasLooked;

  /**
   * Looks ahead in whichever batch the reader is bound to.
   *
   * @param answer reads and answers a row; null leaves it to be answered in its turn
   */
  public Lookahead(PositionReader positions, IntFunction<@Nullable T> answer) {
    this.positions = positions;
    this.answer = answer;
  }

  public void begin(Batch batch) {
    rows = batch.rows();
    droppedBefore = TableMemory.MAIN.dropped();
    hasLooked = false;
    answers.clear();
    rejections.clear();
  }

  /**
   * The row's answer if it was found ahead, else null. Call it before reading the row, since it may
   * read others.
   *
   * @throws Rejection if answering the row did
   */
  public @Nullable T take(int row) {
    return TableMemory.MAIN.dropped() == droppedBefore ? null : takeFoundAhead(row);
  }

  private @Nullable T takeFoundAhead(int row) {
    if (!hasLooked) {
      hasLooked = true;
      byGame(row).forEach(this::answer);
    }
    Rejection rejection = rejections.remove(row);
    if (rejection != null) {
      throw rejection;
    }
    return answers.remove(row);
  }

  /** A hash stands for a game, whose rules may be long. A collision costs only time. */
  private List<Integer> byGame(int first) {
    Map<Integer, List<Integer>> groups = new LinkedHashMap<>();
    for (int row = first; row < rows; row++) {
      try {
        groups.computeIfAbsent(positions.read(row).hashCode(), game -> new ArrayList<>()).add(row);
      } catch (Rejection rejection) {
        rejections.put(row, rejection);
      }
    }
    return groups.values().stream().flatMap(List::stream).toList();
  }

  private void answer(int row) {
    try {
      T found = answer.apply(row);
      if (found != null) {
        answers.put(row, found);
      }
    } catch (Rejection rejection) {
      rejections.put(row, rejection);
    }
  }
}
