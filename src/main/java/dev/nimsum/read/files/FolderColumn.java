package dev.nimsum.read.files;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Schema;
import java.util.List;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A column from the name of a folder. It stays text: 0.70 is not 0.7. */
record FolderColumn(String name, @Nullable String value) implements AddedColumns.Values {
  /** A column of the file itself wins over a folder of the same name. */
  static List<FolderColumn> notIn(Schema schema, InputFile file) {
    return file.folderColumns().entrySet().stream()
        .filter(folder -> schema.names().stream().noneMatch(folder.getKey()::equalsIgnoreCase))
        .map(folder -> new FolderColumn(folder.getKey(), folder.getValue()))
        .toList();
  }

  @Override
  public Type type() {
    return ColumnTypes.text(name);
  }

  @Override
  public void fill(Leaf leaf, Batch batch) {
    if (leaf.rows() == batch.rows()) {
      return;
    }
    leaf.clear();
    long reference = value == null ? 0 : leaf.store(value);
    for (int row = 0; row < batch.rows(); row++) {
      leaf.add(0, value == null ? 0 : 1, reference);
    }
  }
}
