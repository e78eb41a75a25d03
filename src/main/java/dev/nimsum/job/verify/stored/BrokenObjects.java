package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.error.Rejection;
import dev.nimsum.format.text.json.JsonFields;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the answers of a batch whose field is null only because it is sought in what is no JSON
 * object, such as a reply that was cut off. As null they would be no move, which can be right.
 */
final class BrokenObjects {
  private final Batch batch;

  /** The places of the answer's columns that may be fields of JSON, all of which are text. */
  private final List<Integer> fields = new ArrayList<>();

  private @Nullable JsonFields json;

  BrokenObjects(Batch batch, List<Integer> places) {
    this.batch = batch;
    for (int place : places) {
      if (place != ColumnFinder.NONE
          && batch.schema().isNested(place)
          && ColumnTypes.isText(batch.columns().get(place).type())) {
        fields.add(place);
      }
    }
  }

  boolean arePossible() {
    return !fields.isEmpty();
  }

  /** What the row has in place of an answer; null if it is sound. */
  @Nullable StoredAnswer in(int row) {
    for (int place : fields) {
      if (batch.columns().get(place).leaf().isPresent(row)) {
        continue;
      }
      String name = batch.columns().get(place).name();
      String text = obstacle(name, row).strip();
      if (!text.isEmpty() && !text.equals("null")) {
        return StoredAnswer.unreadable(
            text, "it is no JSON object, so it has no field " + Rejection.quote(name));
      }
    }
    return null;
  }

  /** What stands where an object should, on the way to a field. */
  private String obstacle(String name, int row) {
    FieldPath path = FieldPath.follow(name, batch.schema(), batch.origin().source());
    if (path == null || !path.goesOnInJson()) {
      return "";
    }
    Leaf objects = path.leafIn(batch, 0);
    if (!objects.isPresent(row)) {
      return "";
    }
    json = json == null ? new JsonFields() : json;
    Object object = Objects.requireNonNullElse(json.parse(objects, row), objects.text(row));
    Object reached = json.follow(object, Objects.requireNonNull(path.rest())).value();
    return reached == null || reached instanceof Map ? "" : reached.toString();
  }
}
