package dev.nimsum.commit.direct;

import static dev.nimsum.position.ColumnFinder.NONE;

import dev.nimsum.batch.Coercion;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.error.Rejection;
import dev.nimsum.read.table.NeedsSql;
import dev.nimsum.storage.PartitionFolder;
import dev.nimsum.write.schema.FileLayout;
import dev.nimsum.write.schema.FolderSpelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.StructField;

/** Where the columns of new rows go in a table's folders and files. */
final class DirectLayout {
  private DirectLayout() {}

  /**
   * @param adds as for {@link FileColumns#converts}
   * @throws NeedsSql unless nimsum can give the rows this form
   */
  static FileLayout of(Schema rows, DirectWrite.Form form, boolean adds) {
    List<Type> inFiles = new ArrayList<>();
    for (StructField column : form.columns().fields()) {
      Type stored = FileColumns.stored(column);
      boolean isPartition = form.partitions().contains(column.name());
      int place = rows.placeOf(column.name());
      if (place == NONE) {
        NeedsSql.when(
            isPartition || !column.nullable(),
            "the new rows lack the column %s, which the output table needs",
            column.name());
      } else {
        Type given = rows.fields().get(place);
        NeedsSql.when(
            !FileColumns.converts(given, stored, adds),
            "the column %s has to be cast from %s to %s",
            column.name(),
            ColumnTypes.describe(given),
            column.dataType().catalogString());
      }
      NeedsSql.when(
          isPartition && !PartitionValue.isKnown(column.dataType()),
          "the output table is partitioned by a column of the type %s",
          column.dataType().catalogString());
      if (!isPartition || form.storesPartitions()) {
        inFiles.add(stored);
      }
    }
    List<Integer> partitions = form.partitions().stream().map(rows::placeOf).toList();
    List<Type> renamed = new ArrayList<>(rows.fields());
    List<FolderSpelling> spellings = new ArrayList<>();
    for (String name : form.partitions()) {
      Type given = rows.fields().get(rows.placeOf(name));
      Type stored = CommonType.nullable(FileColumns.stored(form.columns().apply(name)));
      boolean isParsed = ValueKind.of(given) != ValueKind.of(stored);
      renamed.set(rows.placeOf(name), ColumnTypes.renamed(given, name));
      spellings.add(
          new FolderSpelling(
              new Schema(List.of(stored)), Map.of(), isParsed, form.storesPartitions()));
    }
    Schema files = new Schema(inFiles);
    return new FileLayout(
        new Schema(renamed),
        partitions,
        spellings,
        files,
        files.names().stream().map(rows::placeOf).toList());
  }

  /** For {@link DataFile#partition}. It refuses a value that its column cannot hold. */
  static Map<String, Object> partitionOf(String path, DirectWrite.Form form) {
    Map<String, Object> values = new HashMap<>();
    String[] folders = path.split("/", -1);
    for (int i = 0; i < form.partitions().size(); i++) {
      StructField column = form.columns().apply(form.partitions().get(i));
      String text = Objects.requireNonNull(PartitionFolder.parse(folders[i])).value();
      Object value = text == null ? null : PartitionValue.parse(column, text);
      if (value != null) {
        values.put(column.name(), value);
      } else if (text != null || !column.nullable()) {
        throw Coercion.refusal(
            FileColumns.stored(column), text == null ? "null" : Rejection.quote(text), null);
      }
    }
    return values;
  }
}
