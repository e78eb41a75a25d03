package dev.nimsum.api;

import dev.nimsum.label.Moves;
import dev.nimsum.sql.DatasetLabels;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Labels a {@code Dataset<Row>}, batch or streaming, with the columns of the {@code label} job.
 *
 * <p>The variant, params and piles or board are found by the names that the job looks for; rename a
 * column that has another, and give all rows one game with {@code withColumn("variant",
 * lit("nim"))}. The result is lazy, and a row that the job would reject fails the action that
 * reaches it.
 *
 * <p>The first call registers the SQL catalog {@code nimsum} in the Dataset's session, and that
 * catalog's options, such as {@code max-table} and {@code game.NAME}, apply.
 */
public final class Labeler {
  private Labeler() {}

  /**
   * Makes {@code variant} and {@code params} canonical, and adds {@code winner} and {@code grundy}.
   *
   * @throws IllegalArgumentException if the variant or the piles have no column, or several
   */
  public static Dataset<Row> label(Dataset<Row> positions) {
    return label(positions, Moves.NONE);
  }

  /** As {@link #label}, and adds {@code move}, {@code move_pile} and {@code move_take}. */
  public static Dataset<Row> labelWithMove(Dataset<Row> positions) {
    return label(positions, Moves.ONE);
  }

  /** As {@link #labelWithMove}, and adds {@code moves} and {@code moves_truncated}. */
  public static Dataset<Row> labelWithAllMoves(Dataset<Row> positions) {
    return label(positions, Moves.ALL);
  }

  /**
   * As {@link #label}, and adds these columns.
   *
   * @param columns any that the job adds by name, such as {@code plies}
   * @throws IllegalArgumentException for another name; the message lists the right ones
   */
  public static Dataset<Row> labelAdding(Dataset<Row> positions, String... columns) {
    return label(positions, Moves.NONE, columns);
  }

  private static Dataset<Row> label(Dataset<Row> positions, Moves moves, String... added) {
    return DatasetLabels.add(positions, moves, List.of(added));
  }
}
