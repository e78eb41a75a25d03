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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a batch from building the same large tables again and again.
 *
 * <p>If rows take turns among more games than the memory for tables holds, each row finds its table
 * dropped and builds it anew. So as soon as a table is dropped during a batch, the remaining rows
 * are answered ahead of their turn, one game after another. The caller still goes through the rows
 * in order, and takes those answers as it comes to them. While no table is dropped, this does
 * nothing.
 */
public final class Lookahead<T> {
  private final PositionReader positions;
  private final IntFunction<@Nullable T> answer;

  /** For each row that was answered ahead, what returns its answer or throws its rejection. */
  private @Nullable Map<Integer, Supplier<@Nullable T>> ahead;

  private int rows;
  private long droppedBefore;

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
    ahead = null;
  }

  /**
   * The row's answer if it was found ahead, else null. Call it before reading the row, since it may
   * read others.
   *
   * @throws Rejection if answering the row did
   */
  public @Nullable T take(int row) {
    if (TableMemory.MAIN.dropped() == droppedBefore) {
      return null;
    }
    if (ahead == null) {
      ahead = answerGameByGame(row);
    }
    Supplier<@Nullable T> found = ahead.remove(row);
    return found == null ? null : found.get();
  }

  private Map<Integer, Supplier<@Nullable T>> answerGameByGame(int first) {

    Map<Integer, List<Integer>> rowsByGame = new LinkedHashMap<>();
    for (int row = first; row < rows; row++) {
      rowsByGame.computeIfAbsent(hashOfGame(row), game -> new ArrayList<>()).add(row);
    }
    Map<Integer, Supplier<@Nullable T>> found = new HashMap<>();
    rowsByGame.values().forEach(group -> group.forEach(row -> found.put(row, answerNow(row))));
    return found;
  }

  /** A hash stands for a game, whose rules may be long. A collision costs only time. */
  private int hashOfGame(int row) {
    try {
      return positions.read(row).hashCode();
    } catch (Rejection thrownAgainByItsAnswer) {
      return 0;
    }
  }

  private Supplier<@Nullable T> answerNow(int row) {
    try {
      T value = answer.apply(row);
      return () -> value;
    } catch (Rejection rejection) {
      return () -> {
        throw rejection;
      };
    }
  }
}
