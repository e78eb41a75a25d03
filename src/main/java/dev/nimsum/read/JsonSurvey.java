package dev.nimsum.read;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Schema;
import dev.nimsum.format.text.json.JsonFields;
import dev.nimsum.format.text.json.JsonKinds;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.FieldPath;
import dev.nimsum.position.PerSchema;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What no schema tells about fields of JSON objects: whether any row has them, and as what. */
final class JsonSurvey implements Serializable {
  /** Objects may be keyed by data, and only a few keys are listed. */
  private static final int MOST_KEYS = 1000;

  /** The one {@code column} that holds values of these {@link JsonKinds}. */
  record Typed(Schema column, int kinds) implements Serializable {}

  /** The keys of the objects that lack the {@code rest} of a name. */
  private record Miss(String rest, Set<String> keys) implements Serializable {}

  /** By name, for those that were found. */
  private final Map<String, Integer> kinds = new HashMap<>();

  /** By name, the miss that came nearest. */
  private final Map<String, Miss> misses = new HashMap<>();

  /** Unless it needs {@code allKinds}, it stops as soon as it has found every name. */
  static JsonSurvey of(Iterator<Batch> batches, List<String> names, boolean allKinds) {
    JsonSurvey survey = new JsonSurvey();
    JsonFields json = new JsonFields();
    PerSchema<List<FieldPath>> paths =
        new PerSchema<>((schema, source) -> FieldReader.paths(names, schema, source));
    while ((allKinds || survey.kinds.size() < names.size()) && batches.hasNext()) {
      Batch batch = batches.next();
      List<FieldPath> inJson = paths.of(batch).stream().filter(FieldPath::goesOnInJson).toList();
      for (int row = 0; row < batch.rows(); row++) {
        Leaf parsed = null;
        Object object = null;
        for (FieldPath path : inJson) {
          Leaf objects = path.leafIn(batch, 0);
          object = objects.equals(parsed) ? object : json.parse(objects, row);
          parsed = objects;
          survey.add(path.name(), json.follow(object, Objects.requireNonNull(path.rest())));
        }
      }
    }
    return survey;
  }

  private void add(String name, JsonFields.Reached reached) {
    if (reached.rest() == null) {
      addKinds(name, JsonKinds.of(reached.value()));
    } else if (!kinds.containsKey(name)) {
      Set<String> keys = new LinkedHashSet<>();
      if (reached.value() instanceof Map<?, ?> object) {
        object.keySet().stream().limit(MOST_KEYS).forEach(key -> keys.add(key.toString()));
      }
      addMiss(name, new Miss(reached.rest(), keys));
    }
  }

  private void addKinds(String name, int more) {
    kinds.merge(name, more, (one, other) -> one | other);
  }

  private void addMiss(String name, Miss miss) {
    Miss nearest = misses.get(name);
    if (nearest == null || miss.rest.length() < nearest.rest.length()) {
      misses.put(name, miss);
    } else if (miss.rest.equals(nearest.rest) && nearest.keys.size() < MOST_KEYS) {
      nearest.keys.addAll(miss.keys);
    }
  }

  void addAll(JsonSurvey other) {
    other.kinds.forEach(this::addKinds);
    other.misses.forEach(this::addMiss);
  }

  int kindsOf(String name) {
    return kinds.getOrDefault(name, 0);
  }

  /** Why no row has a field; null if one has, or there are no rows. */
  @Nullable String obstacle(FieldPath path) {
    Miss miss = misses.get(path.name());
    if (miss == null || kinds.containsKey(path.name())) {
      return null;
    }
    return miss.keys.isEmpty()
        ? "in no row is %s a JSON object with fields, such as {\"piles\": [3, 5]}"
            .formatted(path.before(miss.rest))
        : "the fields of %s are %s"
            .formatted(path.before(miss.rest), ColumnFinder.list(List.copyOf(miss.keys)));
  }
}
