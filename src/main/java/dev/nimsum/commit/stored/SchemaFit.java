package dev.nimsum.commit.stored;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.write.LabelCells;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.apache.parquet.schema.Type;

/**
 * Matches new rows with the columns of a folder or table that they join, by name.
 *
 * @param result as messages call it
 */
public record SchemaFit(String result, Schema stored, Schema fresh) {
  /** The columns that only the new rows have. */
  public List<String> gained() {
    return fresh.names().stream().filter(name -> stored.placeOf(name) < 0).toList();
  }

  /** The columns that only the result has. */
  public List<String> lacking() {
    return stored.names().stream().filter(name -> fresh.placeOf(name) < 0).toList();
  }

  /** A label that only some rows have would read as one that has no value. */
  private void checkLabels() {
    Message unlike =
        LabelCells.difference(ColumnChoices.foldAll(lacking()), ColumnChoices.foldAll(gained()));
    if (unlike != null) {
      throw Refusal.RESULT_CONFLICT.because("cannot add to %s: %s", result, unlike);
    }
  }

  /**
   * The result's columns, and then those that it gains. It refuses rows with other labels.
   *
   * @param takesStoredType whether a new column is converted to the stored one's type
   */
  public Schema joined(BiPredicate<Type, Type> takesStoredType) {
    checkLabels();
    List<Type> fields = new ArrayList<>();
    for (Type old : stored.fields()) {
      int place = fresh.placeOf(old.getName());
      boolean isStored = place < 0 || takesStoredType.test(old, fresh.fields().get(place));
      fields.add(isStored ? old : ColumnTypes.renamed(fresh.fields().get(place), old.getName()));
    }
    gained()
        .forEach(name -> fields.add(CommonType.nullable(fresh.fields().get(fresh.placeOf(name)))));
    return new Schema(fields);
  }

  /**
   * Says how the columns differ. {@code filling} is what the new rows have in one that they lack.
   */
  public void tell(String filling, Consumer<Message> warn) {
    if (!gained().isEmpty()) {
      warn.accept(Message.of("%s gains the columns %s", result, ColumnFinder.list(gained())));
    }
    if (!lacking().isEmpty()) {
      warn.accept(
          Message.of(
              "the new rows lack the columns %s of %s, and have %s there",
              ColumnFinder.list(lacking()), result, filling));
    }
  }
}
