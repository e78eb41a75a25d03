package dev.nimsum.job.run;

import dev.nimsum.batch.Batch;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.play.Game;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.PositionReader;
import dev.nimsum.read.Input;
import dev.nimsum.solve.Tabled;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.TableMemory;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;

/**
 * Builds the tables of the input's common rules once, and broadcasts them. It looks at the first
 * rows of a few tasks only: executors build or extend whatever else they meet, so what the sample
 * misses costs time but never changes a label.
 */
final class TablePlanner {
  private static final int SAMPLED_ROWS_A_TASK = 2000;
  private static final int BYTES_A_SAMPLED_ROW = 8000;
  private static final int MOST_RULES_COUNTED = 256;
  private static final int MOST_RULES_BROADCAST = 32;

  /** A broadcast holds a copy of its tables, and so does the result of a task that builds one. */
  private static final long MOST_BYTES_BROADCAST = TableMemory.MAIN.capacity() / 4;

  private record Demand(long rows, long largestPile) implements Serializable {
    static Demand of(PositionReader positions, int[] rows, int count) {
      long largest = 0;
      for (int i = 0; i < count; i++) {
        for (int pile = positions.from(rows[i]); pile < positions.to(rows[i]); pile++) {
          largest = Math.max(largest, positions.piles()[pile]);
        }
      }
      return new Demand(count, largest);
    }

    Demand plus(Demand other) {
      return new Demand(rows + other.rows, Math.max(largestPile, other.largestPile));
    }
  }

  private TablePlanner() {}

  /** Also refuses, before any row is read, columns or a variant that cannot work. */
  static Broadcast<Rulebook> broadcast(
      JobRun run, Input input, ColumnChoices choices, Rulebook rulebook) {
    choices.check(input.schemas(), rulebook);
    // On one machine all tasks share each table as it is, whoever builds it.
    if (!run.spark().isLocal()) {
      try (Progress unused = new Progress(run, "building tables", rulebook.hasRuleFiles())) {
        keepCommonTables(run, input, choices, rulebook);
      }
    }
    return run.spark().broadcast(rulebook);
  }

  static void keepCommonTables(JobRun run, Input input, ColumnChoices choices, Rulebook rulebook) {
    Map<String, Demand> demands =
        sample(run, input.batches(), choices, run.spark().broadcast(rulebook));
    List<String> common =
        demands.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.comparingLong(Demand::rows).reversed()))
            .limit(MOST_RULES_BROADCAST)
            .map(Map.Entry::getKey)
            .toList();
    Map<Game, Long> costly = new HashMap<>();
    long room = MOST_BYTES_BROADCAST;
    for (int i = 0; i < common.size() && room > 0; i++) {
      String rules = common.get(i);
      Game game = rulebook.find(rules, null);
      long largestPile = demands.getOrDefault(rules, new Demand(0, 0)).largestPile();
      GrundyTable table = game.table();
      if (table == null
          || !((Tabled) game.solver())
              .wantsTable(largestPile, demands.getOrDefault(rules, new Demand(0, 0)).rows())) {
        continue;
      }
      if (table.isCostlyToReach(largestPile)) {
        costly.put(game, largestPile);
      } else {
        table.reaching(largestPile);
        rulebook.keep(game);
      }
      room -= table.bytesToReach(largestPile);
    }
    buildSideBySide(run, costly).forEach(rulebook::keep);
  }

  private static Map<String, Demand> sample(
      JobRun run, JavaRDD<Batch> batches, ColumnChoices choices, Broadcast<Rulebook> rulebook) {
    int tasks = batches.getNumPartitions();
    int sampled = Math.min(tasks, run.spark().defaultParallelism());
    int[] chosen =
        IntStream.range(0, sampled).map(i -> (int) ((long) i * tasks / sampled)).toArray();
    JavaRDD<Map<String, Demand>> counts =
        batches.mapPartitions(
            task -> List.of(count(task, new PositionReader(choices, rulebook.value()))).iterator());
    Map<String, Demand> demands = new HashMap<>();
    for (List<Map<String, Demand>> task : counts.collectPartitions(chosen)) {
      task.get(0).forEach((rules, demand) -> demands.merge(rules, demand, Demand::plus));
    }
    return demands;
  }

  private static Map<String, Demand> count(Iterator<Batch> batches, PositionReader positions) {
    Map<String, Demand> demands = new HashMap<>();
    for (int left = SAMPLED_ROWS_A_TASK;
        left > 0 && demands.size() < MOST_RULES_COUNTED && batches.hasNext(); ) {
      Batch batch = batches.next();
      positions.bind(batch);
      positions.forEachGame(
          0,
          Math.min(left, batch.rows()),
          (game, rows, count) -> {
            if (demands.size() < MOST_RULES_COUNTED && !game.form().isBoards()) {
              demands.merge(game.toString(), Demand.of(positions, rows, count), Demand::plus);
            }
          });
      // Long rows count as several, so that the sample stays small.
      left -= batch.rows() + (int) (batch.expandedBytes() / BYTES_A_SAMPLED_ROW);
    }
    return demands;
  }

  private static List<Game> buildSideBySide(JobRun run, Map<Game, Long> costly) {
    if (costly.isEmpty()) {
      return List.of();
    }
    record Order(Game game, long largestPile) implements Serializable {}
    List<Order> orders = new ArrayList<>();
    costly.forEach((game, largestPile) -> orders.add(new Order(game, largestPile)));
    return run.spark()
        .parallelize(orders, orders.size())
        .map(
            order -> {
              Objects.requireNonNull(order.game().table()).reaching(order.largestPile());
              return order.game();
            })
        .collect();
  }
}
