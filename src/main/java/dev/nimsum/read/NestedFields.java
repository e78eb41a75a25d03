package dev.nimsum.read;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Message;
import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.format.text.json.JsonKinds;
import dev.nimsum.monitor.JobDescription;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.FieldPath;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** The fields that a job names, such as {@code a.b}, as further columns of its whole input. */
public final class NestedFields implements Serializable {
  public static final NestedFields NONE = new NestedFields(List.of(), Map.of());

  private static final Message NAMER = Message.of("the name");

  private final List<String> names;
  private final Map<String, JsonSurvey.Typed> types;

  private NestedFields(List<String> names, Map<String, JsonSurvey.Typed> types) {
    this.names = names;
    this.types = types;
  }

  /** Refuses a field that nothing in the input has. For those in JSON, it must read rows. */
  public static NestedFields of(Input input, ExpectedColumns expected) {
    Map<String, FieldPath> inJson = new LinkedHashMap<>();
    Map<String, String> sources = new HashMap<>();
    Set<String> certain = new HashSet<>();
    input
        .schemas()
        .forEach(
            (schema, source) -> {
              for (FieldPath path : FieldReader.paths(expected.dotted(), schema, source)) {
                sources.putIfAbsent(path.name(), source);
                if (path.goesOnInJson()) {
                  inJson.putIfAbsent(path.name(), path);
                } else {
                  certain.add(path.name());
                }
              }
            });
    for (String name : expected.dotted()) {
      if (!Schema.typesOf(name, input.schemas().keySet()).isEmpty()) {
        certain.add(name);
      } else if (!sources.containsKey(name)) {
        refuseDeadEnd(name, input);
      }
    }
    JsonSurvey survey = survey(input, List.copyOf(inJson.keySet()), expected);
    Map<String, JsonSurvey.Typed> types = new HashMap<>();
    inJson.forEach(
        (name, path) -> {
          String obstacle = certain.contains(name) ? null : survey.obstacle(path);
          if (obstacle != null) {
            throw ColumnFinder.noField(sources.getOrDefault(name, ""), name, obstacle, NAMER);
          }
          if (expected.typed().contains(name)) {
            int kinds = survey.kindsOf(name);
            Schema column = new Schema(List.of(JsonKinds.type(name, kinds, expected)));
            types.put(name, new JsonSurvey.Typed(column, kinds));
          }
        });
    return new NestedFields(
        expected.dotted().stream().filter(sources::containsKey).toList(), types);
  }

  /** A name that starts with no column is left to whatever looks it up. */
  private static void refuseDeadEnd(String name, Input input) {
    input
        .schemas()
        .forEach(
            (schema, source) -> {
              if (FieldPath.follow(name, schema, source) != null) {
                int unused = new ColumnFinder(schema, source).named(name, NAMER);
              }
            });
  }

  private static JsonSurvey survey(Input input, List<String> names, ExpectedColumns expected) {
    JsonSurvey all = new JsonSurvey();
    if (names.isEmpty()) {
      return all;
    }
    boolean allKinds = names.stream().anyMatch(expected.typed()::contains);
    JavaRDD<Batch> batches = input.narrowed().apply(withParents(names, input));
    try (JobDescription unused =
        JobDescription.ofStep(
            JavaSparkContext.fromSparkContext(batches.context()), "finding fields in JSON")) {
      batches
          .mapPartitions(task -> List.of(JsonSurvey.of(task, names, allKinds)).iterator())
          .collect()
          .forEach(all::addAll);
    }
    return all;
  }

  /** These names, and those of the columns in which they are read. */
  private static Set<String> withParents(Collection<String> names, Input input) {
    Set<String> columns = new HashSet<>(names);
    for (Schema schema : input.schemas().keySet()) {
      schema.names().stream()
          .filter(column -> names.stream().anyMatch(name -> FieldPath.leadsInto(name, column)))
          .forEach(columns::add);
    }
    return columns;
  }

  public FieldReader reader() {
    return new FieldReader(names, types);
  }

  /** The input, from which no row has been left out yet, with the fields as columns. */
  public Input addTo(Input input) {
    if (names.isEmpty()) {
      return input;
    }
    FieldReader reader = reader();
    Map<Schema, String> schemas = new LinkedHashMap<>();
    input.schemas().forEach((schema, source) -> schemas.put(reader.schema(schema, source), source));
    return new Input(
        schemas,
        addTo(input.batches()),
        columns ->
            new NestedFields(names.stream().filter(columns::contains).toList(), types)
                .addTo(input.narrowed().apply(withParents(columns, input))),
        null,
        input.notes(),
        input.whySql(),
        input.isOnlyRejects());
  }

  private JavaRDD<Batch> addTo(JavaRDD<Batch> batches) {
    return batches.mapPartitions(task -> IteratorUtils.transformedIterator(task, reader()::read));
  }
}
