package dev.nimsum.commit.table;

import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.commit.direct.DirectLoad;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.stored.Admission;
import dev.nimsum.commit.stored.Contents;
import dev.nimsum.commit.stored.NewRows;
import dev.nimsum.commit.stored.StoredRows;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.schema.FileLayout;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The rows of a catalog table, which may not exist yet. */
public final class TableRows implements StoredRows {
  /** The run that changes them. */
  public interface Run {
    /** Null if the rows must be staged for Spark SQL. */
    @Nullable Admission admitDirectly(NewRows rows) throws IOException;

    /** The files that are staged for Spark SQL. */
    List<Path> parts() throws IOException;

    /** As {@link DirectLoad#partitions}; null if the rows are staged for Spark SQL. */
    @Nullable Map<Map<String, String>, Long> partitions();

    /** Hears which rows give way, once the run is sure to be loaded. */
    void prepare(Scope replaced) throws IOException;
  }

  private final CatalogTable table;
  private final Run run;
  private List<String> partitionsIfNew;
  private @Nullable Contents contents;

  public TableRows(CatalogTable table, List<String> partitionsIfNew, Run run) {
    this.table = table;
    this.partitionsIfNew = partitionsIfNew;
    this.run = run;
  }

  @Override
  public History history() throws IOException {
    return table.history();
  }

  @Override
  public Contents contents() throws IOException {
    if (contents == null) {
      contents = table.contents(partitionsIfNew, run);
    }
    return contents;
  }

  /** Spark reads the staged files, and would take a column of a newer type for plain bytes. */
  @Override
  public Admission admit(NewRows rows, Consumer<Message> warn) throws IOException {
    for (Type column : rows.schema().fields()) {
      if (ExtendedType.isIn(column, ExtendedType::isNewerType)) {
        throw Refusal.BAD_OUTPUT.because(
            "Spark cannot load %s into a table, for its Parquet type. Leave it out with %s",
            Rejection.quote(column.getName()), Setting.KEEP);
      }
    }
    if (!table.namesPartitions()) {
      // A day is selected of a timestamp, but a partition would be one instant.
      partitionsIfNew =
          partitionsIfNew.stream()
              .filter(
                  column ->
                      Schema.typesOf(column, List.of(rows.schema())).stream()
                          .noneMatch(ValueKind::isTimestamp))
              .toList();
    }
    FileLayout layout =
        FileLayout.of(rows.schema(), List.of())
            .like(List.of(), table.admit(rows.schema(), partitionsIfNew));
    contents = null;
    Admission direct = run.admitDirectly(rows);
    if (direct != null) {
      return direct;
    }
    return new Admission(
        layout,
        rows.input()
            .notes()
            .forOutput(layout.files(), layout.inFiles(rows.unchanged()))
            .withoutLogicalTypes());
  }

  /** The table's own commit removes the rows. */
  @Override
  public Set<StoredPath> makeRoom(Scope scope, FileFormat format) throws IOException {
    run.prepare(scope);
    return Set.of();
  }
}
