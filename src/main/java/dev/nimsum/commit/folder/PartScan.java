package dev.nimsum.commit.folder;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.CellSorter;
import dev.nimsum.batch.Schema;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Input;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Selection;
import dev.nimsum.read.files.FileSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Reads parts that nimsum wrote, for what the names of their folders do not tell. */
final class PartScan {
  private PartScan() {}

  /** The rows of the files, with those selected that have these keys in their own columns. */
  static Input open(List<Part> files, Selection keys) throws IOException {
    Input all =
        FileSource.openAlone(
            JavaSparkContext.fromSparkContext(SparkContext.getOrCreate()),
            files.stream().map(Part::file).toList(),
            warning -> {});
    Selection values = keys.respelled((column, key) -> key.replace(Selection.WHOLE_DAY, ""));
    return new RowFilter(values).applyTo(all, List.of(), Set.of());
  }

  /** By the name of each file, its selected rows, counted by their texts in these columns. */
  static Map<String, Map<Map<String, String>, Long>> count(
      List<Part> files, List<String> columns, Selection keys) throws IOException {
    Input input = open(files, keys);
    Map<String, Map<Map<String, String>, Long>> counts = new HashMap<>();
    if (input.isEmpty()) {
      return counts;
    }
    Set<String> names = new HashSet<>();
    for (Schema schema : input.schemas().keySet()) {
      // With no column at all, a reader would not know how many rows there are.
      names.add(schema.names().get(schema.names().size() - 1));
      schema.names().stream()
          .filter(name -> columns.contains(ColumnChoices.fold(name)))
          .forEach(names::add);
    }
    List<String> wanted = List.copyOf(columns);
    for (Tuple2<Tuple2<String, Map<String, String>>, Long> count :
        input.narrowed().apply(names).mapPartitions(task -> count(task, wanted)).collect()) {
      counts
          .computeIfAbsent(count._1()._1(), file -> new HashMap<>())
          .merge(count._1()._2(), count._2(), Long::sum);
    }
    return counts;
  }

  private static Iterator<Tuple2<Tuple2<String, Map<String, String>>, Long>> count(
      Iterator<Batch> batches, List<String> columns) {
    Map<Tuple2<String, Map<String, String>>, Long> counts = new HashMap<>();
    CellSorter sorter = new CellSorter();
    while (batches.hasNext()) {
      Batch batch = batches.next();
      int[] rows = IntStream.range(0, batch.rows()).toArray();
      int[] classes = new int[rows.length];
      List<Map<String, String>> cells = new ArrayList<>(List.of(Map.of()));
      for (String column : columns) {
        CellSorter.Rule longer =
            (earlier, text) -> {
              Map<String, String> cell = new HashMap<>(cells.get(earlier));
              cell.put(column, Objects.requireNonNullElse(text, ""));
              cells.add(cell);
              return cells.size() - 1;
            };
        sorter.refine(
            batch.columns().get(batch.schema().placeOf(column)),
            rows,
            rows.length,
            classes,
            longer);
      }
      long[] sizes = new long[cells.size()];
      Arrays.stream(classes).forEach(cell -> sizes[cell]++);
      for (int cell = 0; cell < sizes.length; cell++) {
        if (sizes[cell] > 0) {
          counts.merge(
              new Tuple2<>(batch.origin().source(), cells.get(cell)), sizes[cell], Long::sum);
        }
      }
    }
    return counts.entrySet().stream()
        .map(count -> new Tuple2<>(count.getKey(), count.getValue()))
        .iterator();
  }
}
