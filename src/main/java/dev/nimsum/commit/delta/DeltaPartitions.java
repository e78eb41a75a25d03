package dev.nimsum.commit.delta;

import dev.nimsum.batch.ValueKind;
import dev.nimsum.commit.direct.PartitionValue;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Selection;
import dev.nimsum.read.sql.SqlSelection;
import dev.nimsum.read.table.DeltaFiles;
import dev.nimsum.read.table.ScalaCalls;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Finds the files of a snapshot by their partitions. */
final class DeltaPartitions {
  private record Partition(String storedName, ValueKind kind) {}

  private final Snapshot snapshot;

  /** By their folded names, the partition columns whose values are known. */
  private final Map<String, Partition> known = new HashMap<>();

  DeltaPartitions(Snapshot snapshot) {
    this.snapshot = snapshot;
    DeltaColumns columns = new DeltaColumns(snapshot.metadata());
    for (String name : columns.partitions()) {
      StructField field = snapshot.metadata().schema().apply(name);
      if (PartitionValue.isKnown(field.dataType())) {
        ValueKind kind = ValueKind.of(SqlSelection.parquetType(field));
        known.put(ColumnChoices.fold(name), new Partition(columns.storedName(name), kind));
      }
    }
  }

  boolean areKnown(List<String> columns) {
    return known.keySet().containsAll(columns);
  }

  /** The files with the selected rows; null if it takes a query to find them. */
  @Nullable List<AddFile> replayed(Selection rows) throws IOException {
    return DeltaFiles.actions(snapshot, values -> rows.covers(cellOf(values::get)));
  }

  /** At least the files with the selected rows. */
  List<AddFile> files(Selection rows) throws IOException {
    List<AddFile> replayed = replayed(rows);
    if (replayed != null) {
      return replayed;
    }
    Object filters = ScalaCalls.seq(List.of(condition(rows)));
    Object scan = ScalaCalls.call(snapshot, "filesForScan", filters, /* keepNumRecords */ true);
    return ScalaCalls.list(scan, "files");
  }

  /** The keys of its values, as a scope has them. */
  Map<String, String> cellOf(AddFile file) {
    return cellOf(ScalaCalls.<String>javaMap(file.partitionValues())::get);
  }

  private Map<String, String> cellOf(Function<String, @Nullable String> values) {
    Map<String, String> cell = new HashMap<>();
    known.forEach(
        (name, column) -> cell.put(name, column.kind.keyOrText(values.apply(column.storedName))));
    return cell;
  }

  Expression condition(Selection rows) {
    return rows.columns().stream()
        .map(name -> condition(name, rows.valuesOf(name)))
        .reduce(And::new)
        .orElse(Literal.TrueLiteral());
  }

  private Expression condition(String name, Set<String> keys) {
    StructField field = SqlSelection.field(snapshot.metadata().schema(), name).orElseThrow();
    Expression column = UnresolvedAttribute.quoted(field.name());
    List<Literal> values =
        PartitionValue.among(field, keys).stream().map(Literal$.MODULE$::apply).toList();
    Expression listed =
        values.isEmpty()
            ? Literal.FalseLiteral()
            : ScalaCalls.make(In.class, column, ScalaCalls.seq(values));
    return keys.contains("") ? new Or(listed, new IsNull(column)) : listed;
  }
}
