package dev.nimsum.read;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import dev.nimsum.format.parquet.notes.Calendar;
import dev.nimsum.format.parquet.notes.InputNotes;
import dev.nimsum.position.FieldPath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.schema.Type;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a job, planned but not yet read.
 *
 * @param schemas each schema that a batch can have, in input order, with a source that has it
 * @param batches in input order; each is good only until its task reads the next
 * @param narrowed the same rows in the same tasks, with at least the named columns
 * @param leftOut what is known of the rows that a {@link Selection} leaves out; null without one
 * @param whySql why Spark SQL reads the rows, as a clause; null if it does not
 * @param isOnlyRejects whether each of its files holds the rejects of an earlier run
 */
public record Input(
    Map<Schema, String> schemas,
    JavaRDD<Batch> batches,
    Function<Set<String>, JavaRDD<Batch>> narrowed,
    @Nullable LeftOut leftOut,
    InputNotes notes,
    @Nullable String whySql,
    boolean isOnlyRejects) {
  /**
   * The rows that are not wanted.
   *
   * @param rows as {@link #narrowed} gives them; null if some are never opened
   */
  public record LeftOut(Sightings seen, @Nullable Function<Set<String>, JavaRDD<Batch>> rows) {}

  /** An input that reads all its columns whichever are needed. */
  public Input(
      Map<Schema, String> schemas,
      JavaRDD<Batch> batches,
      InputNotes notes,
      @Nullable String whySql) {
    this(schemas, batches, columns -> batches, null, notes, whySql, false);
  }

  /** Whether it is known without reading that there is no row. There is no schema then either. */
  public boolean isEmpty() {
    return schemas.isEmpty();
  }

  /** The types that a column of the output has here, where it may be a field. */
  public List<Type> typesOf(String column) {
    List<Type> types = new ArrayList<>(Schema.typesOf(column, schemas.keySet()));
    for (Schema schema : types.isEmpty() ? schemas.keySet() : Set.<Schema>of()) {
      schema.fields().stream()
          .skip(schema.own())
          .filter(field -> FieldPath.inOutput(field.getName()).equalsIgnoreCase(column))
          .forEach(types::add);
    }
    return types;
  }

  /**
   * This input with its rows in the same order at every reading, which Spark SQL does not promise.
   */
  public Input inFixedOrder() {
    if (whySql == null) {
      return this;
    }
    JavaRDD<Batch> kept = batches.map(Batch::copy).persist(StorageLevel.DISK_ONLY());
    return new Input(schemas, kept, columns -> kept, leftOut, notes, whySql, isOnlyRejects);
  }

  /** This input without some lines, which are given by their sources. */
  public Input without(Map<String, Set<Long>> lines) {
    UnaryOperator<JavaRDD<Batch>> others =
        all -> all.map(batch -> without(batch, lines)).filter(batch -> batch.rows() > 0);
    return lines.isEmpty()
        ? this
        : new Input(
            schemas,
            others.apply(batches),
            narrowed.andThen(others),
            leftOut,
            notes,
            whySql,
            isOnlyRejects);
  }

  private static Batch without(Batch batch, Map<String, Set<Long>> lines) {
    Set<Long> unwanted = lines.get(batch.origin().source());
    if (unwanted == null) {
      return batch;
    }
    int[] rows =
        IntStream.range(0, batch.rows())
            .filter(row -> !unwanted.contains(batch.origin().position(row)))
            .toArray();
    return batch.copy(rows, rows.length);
  }

  /** The parts, one after the other. Spark SQL has read all that have Julian dates. */
  public static Input concatenate(JavaSparkContext spark, List<Input> parts, String whySql) {
    Map<Schema, String> schemas = new LinkedHashMap<>();
    InputNotes notes = new InputNotes(Calendar.GREGORIAN);
    parts.forEach(part -> notes.addAll(part.notes()));
    parts.forEach(part -> part.schemas().forEach(schemas::putIfAbsent));
    @SuppressWarnings({"unchecked", "rawtypes"}) // Spark's union takes an array
    JavaRDD<Batch>[] all = parts.stream().map(Input::batches).toArray(JavaRDD[]::new);
    JavaRDD<Batch> batches = all.length == 1 ? all[0] : spark.union(all);
    boolean isOnlyRejects = parts.stream().allMatch(Input::isOnlyRejects);
    return new Input(schemas, batches, columns -> batches, null, notes, whySql, isOnlyRejects);
  }
}
