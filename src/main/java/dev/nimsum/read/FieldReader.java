package dev.nimsum.read;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.format.text.json.JsonFields;
import dev.nimsum.format.text.json.JsonKinds;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.FieldPath;
import dev.nimsum.position.PerSchema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives one thread's batches a further column for each name, such as {@code a.b}, that is a field
 * of a struct or of a JSON object. Whatever looks columns up by name then finds it. Other names are
 * passed over, and a batch that has no such field stays as it is.
 */
public final class FieldReader {
  private record Field(FieldPath path, Column column) {}

  /** The fields of one schema. Those {@code inJson} are grouped by the leaf of their objects. */
  private record Plan(Schema schema, List<Field> fields, Collection<List<Field>> inJson) {}

  private final List<String> names;
  private final Map<String, JsonSurvey.Typed> types;
  private final PerSchema<Plan> plans = new PerSchema<>(this::plan);
  private final JsonFields json = new JsonFields();
  private @Nullable String absent;

  /** The fields of JSON objects are text, as the cells of a CSV file are. */
  public FieldReader(Collection<String> names) {
    this(names, Map.of());
  }

  FieldReader(Collection<String> names, Map<String, JsonSurvey.Typed> types) {
    this.names = List.copyOf(names);
    this.types = types;
  }

  /** Those of the names that are fields in a schema, or may be. */
  static List<FieldPath> paths(Collection<String> names, Schema schema, String source) {
    Map<String, FieldPath> paths = new LinkedHashMap<>();
    for (String name : names) {
      FieldPath path = FieldPath.follow(name.strip(), schema, source);
      if (path != null && !path.isDeadEnd()) {
        FieldPath twin = paths.put(ColumnChoices.fold(name), path);
        if (twin != null && !twin.name().equals(path.name())) {
          throw Refusal.BAD_SETTING.because(
              "the fields %s and %s differ only in letter case, so they cannot both be named. Spell them alike, or rename one",
              Rejection.quote(twin.name()), Rejection.quote(path.name()));
        }
      }
    }
    return List.copyOf(paths.values());
  }

  /** The schema that {@link #read} gives such batches. Messages name the {@code source}. */
  public Schema schema(Schema schema, String source) {
    return plan(schema, source).schema();
  }

  private Plan plan(Schema schema, String source) {
    List<Field> fields = new ArrayList<>();
    Map<List<Integer>, List<Field>> inJson = new HashMap<>();
    for (FieldPath path : paths(names, schema, source)) {
      Field field = new Field(path, new Column(typeOf(path)));
      fields.add(field);
      if (path.goesOnInJson()) {
        inJson
            .computeIfAbsent(List.of(path.column(), path.leaf()), first -> new ArrayList<>())
            .add(field);
      }
    }
    return new Plan(
        schema.withNested(fields.stream().map(field -> field.column().type()).toList()),
        fields,
        inJson.values());
  }

  private Type typeOf(FieldPath path) {
    if (!path.goesOnInJson()) {
      return path.asColumn();
    } else if (path.isAlwaysNull()) {
      return JsonKinds.type(path.name(), 0);
    }
    JsonSurvey.Typed typed = types.get(path.name());
    return typed == null ? ColumnTypes.text(path.name()) : typed.column().fields().get(0);
  }

  /** The result is good until the next call, and only as long as the batch is. */
  public Batch read(Batch batch) {
    Plan plan = plans.of(batch);
    absent = null;
    if (plan.fields().isEmpty()) {
      return batch;
    }
    List<Column> columns = new ArrayList<>(batch.columns());
    for (Field field : plan.fields()) {
      columns.add(field.column());
      List<Leaf> leaves = field.column().leaves();
      for (int i = 0; !field.path().goesOnInJson() && i < leaves.size(); i++) {
        leaves.get(i).share(field.path().leafIn(batch, i));
      }
    }
    plan.inJson().forEach(fields -> readJson(batch, fields));
    return new Batch(plan.schema(), columns, batch.rows(), batch.origin(), batch.unreadable());
  }

  /** A field that some JSON object in the last batch lacks, rather than has as null; or null. */
  public @Nullable String absent() {
    return absent;
  }

  private void readJson(Batch batch, List<Field> fields) {
    Leaf objects = fields.get(0).path().leafIn(batch, 0);
    fields.forEach(field -> field.column().clear());
    for (int row = 0; row < batch.rows(); row++) {
      Object object = json.parse(objects, row);
      for (Field field : fields) {
        JsonFields.Reached reached =
            json.follow(object, Objects.requireNonNull(field.path().rest()));
        if (reached.rest() != null && reached.value() instanceof Map) {
          absent = field.path().name();
        }
        Object value = reached.field();
        JsonSurvey.Typed typed = types.get(field.path().name());
        if (typed != null && (JsonKinds.of(value) & ~typed.kinds()) != 0) {
          throw Refusal.BAD_INPUT.because(
              "%s: %s has changed since the job first read it. Run again on an input that stays as it is",
              batch.origin().place(row), Rejection.quote(field.path().name()));
        }
        json.add(value, field.column());
      }
    }
  }
}
