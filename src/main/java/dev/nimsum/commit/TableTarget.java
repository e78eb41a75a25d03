package dev.nimsum.commit;

import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.mode.Contents;
import dev.nimsum.commit.table.CatalogTable;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Terminal;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.Admission;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.FileLayout;
import dev.nimsum.write.NewRows;
import dev.nimsum.write.RowCounts;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * A catalog table, which Spark loads from staged Parquet once every row is accounted for. The
 * table's own commit decides: its history and rejects are put in place after that, if need be by
 * the next run.
 */
public final class TableTarget extends ScratchTarget {
  private final CatalogTable table;
  private List<String> partitionsIfNew = List.of();
  private CatalogTable.Parts parts = List::of;
  private Scope scope = Scope.NOTHING;
  private @Nullable Contents contents;

  /** In the folder of the table's history. It keeps other runs away from the table. */
  private @Nullable Workspace lock;

  /**
   * Refuses what can be told before any input is read.
   *
   * @param inputTable the table that the job reads, if any
   * @param inputs the folders and files that it reads
   */
  public TableTarget(
      String name,
      WriteOptions options,
      Configuration hadoop,
      @Nullable String inputTable,
      Collection<Path> inputs)
      throws IOException {
    super(name, options, hadoop);
    table = new CatalogTable(name, options.mode(), options.partitionBy());
    table.checkApart(inputTable, inputs);
    if (options.rejects().path() == null && !options.rejects().failFast()) {
      throw Refusal.BAD_OUTPUT.because(
          "a table has no place for rejected rows. Add %s PATH, or %s",
          Setting.REJECTS, Setting.FAIL_FAST);
    }
    if (options.format().kind() != null || options.format().spreadsheet()) {
      throw Refusal.BAD_OUTPUT.because(
          "a table's catalog chooses its format. Drop %s and %s",
          Setting.FORMAT, Setting.SPREADSHEET);
    }
    table.checkWritable();
  }

  @Override
  String id() {
    // A table that is yet to be made has no full name, but it will keep its last part.
    return ColumnChoices.fold(name().replace("`", "").replaceFirst("^[^/]*\\.", ""));
  }

  @Override
  boolean keepsHistory() {
    return true;
  }

  @Override
  void lock(RunName run, Terminal terminal) throws IOException {
    if (table.exists()) {
      StoredPath folder = table.historyFolder();
      if (!folder.exists()) {
        // All who may write the table must be able to take the lock.
        Permissions.copy(folder.parent(), folder.makeFolder());
      }
      lock = Workspace.open(folder.child("history"), run, terminal, table::hasCommitted);
      table.tidy();
    }
  }

  @Override
  @Nullable Workspace ownWorkspace() {
    return lock;
  }

  @Override
  History open(StagedOutput staged, List<String> partitions, RowCounts counts) throws IOException {
    partitionsIfNew = partitions;
    parts = staged::parts;
    return table.exists()
        ? table.reconcile(storedHistory(table.historyFolder()).orElse(History.of(List.of())))
        : History.of(List.of());
  }

  @Override
  Contents contents() throws IOException {
    if (contents == null) {
      contents = table.contents(partitionsIfNew, parts);
    }
    return contents;
  }

  /** Spark reads the staged files, and would take a column of a newer type for plain bytes. */
  @Override
  Admission admit(NewRows rows, Consumer<Message> warn) throws IOException {
    for (Type column : rows.schema().fields()) {
      if (ExtendedType.isIn(column, ExtendedType::isNewerType)) {
        throw Refusal.BAD_OUTPUT.because(
            "Spark cannot load %s into a table, for its Parquet type. Leave it out with %s",
            Rejection.quote(column.getName()), Setting.KEEP);
      }
    }
    if (options.partitionBy() == null) {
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
    return new Admission(
        layout,
        rows.input()
            .notes()
            .forOutput(layout.files(), layout.inFiles(rows.unchanged()))
            .withoutLogicalTypes());
  }

  @Override
  History prepare(Scope replaced, FileFormat format, StagedOutput staged, History history)
      throws IOException {
    scope = replaced;
    if (!table.exists()) {
      table.create(parts);
      lock(staged.run(), staged.terminal());
      if (!table.isEmpty()) {
        throw Refusal.OUTPUT_BUSY.because(
            "another run has just filled the new table %s; run again", name());
      }
    }
    return history;
  }

  @Override
  void assemble(StagedOutput staged, Swap swap, Merger merger) throws IOException {
    String run = staged.run().tag();
    CompressionCodecName codec = options.format().compression() == null ? null : style().codec();
    staged.revision().replaceHistory(swap, table.historyFolder(), staged.run());
    swap.runAfter(
        run,
        () -> table.load(run, parts, scope, codec, staged.terminal()::warn),
        table::hasCommitted);
    table.tidy();
  }

  @Override
  void publish(StagedOutput staged, Swap swap, byte[] summary) {}

  @Override
  void abandon() throws IOException {
    if (lock != null) {
      lock.close();
    }
  }
}
