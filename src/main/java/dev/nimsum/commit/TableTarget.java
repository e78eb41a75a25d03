package dev.nimsum.commit;

import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.stored.StoredRows;
import dev.nimsum.commit.table.CatalogTable;
import dev.nimsum.commit.table.TableRows;
import dev.nimsum.commit.workspace.Permissions;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.commit.workspace.Swap;
import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Terminal;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Engine;
import dev.nimsum.read.Source;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.RowCounts;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * A catalog table, which Spark loads from staged Parquet once every row is accounted for. The
 * table's own commit decides: its history and rejects are put in place after that, if need be by
 * the next run.
 */
public final class TableTarget extends Target {
  private final CatalogTable table;
  private final String whySql;
  private Scope scope = Scope.NOTHING;

  /** In the folder of the table's history. It keeps other runs away from the table. */
  private @Nullable Workspace lock;

  /**
   * Refuses what can be told before any input is read.
   *
   * @param inputTable the table that the job reads, if any
   */
  public TableTarget(
      String name,
      WriteOptions options,
      Configuration hadoop,
      @Nullable String inputTable,
      Source source,
      Engine engine)
      throws IOException {
    super(Place.scratch(name, idOf(name), null, hadoop), options);
    table = new CatalogTable(name, options.mode(), options.partitionBy());
    table.checkApart(inputTable, source.paths());
    whySql = engine == Engine.SQL ? Engine.SQL_ASKED : "the output is a table";
    if (options.rejects().path() == null && !options.rejects().failFast()) {
      throw Refusal.BAD_OUTPUT.because(
          "a table has no place for rejected rows. Add %s PATH, or %s",
          Setting.REJECTS, Setting.FAIL_FAST);
    }
    table.checkWritable();
  }

  /** A table that is yet to be made has no full name, but it will keep its last part. */
  private static String idOf(String name) {
    return ColumnChoices.fold(name.replace("`", "").replaceFirst("^[^/]*\\.", ""));
  }

  @Override
  public String whySql() {
    return whySql;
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
  StoredRows open(StagedOutput staged, List<String> partitionsIfNew, RowCounts counts) {
    return new TableRows(
        table, partitionsIfNew, staged::parts, replaced -> prepare(replaced, staged));
  }

  private void prepare(Scope replaced, StagedOutput staged) throws IOException {
    scope = replaced;
    if (!table.exists()) {
      table.create(staged::parts);
      lock(staged.run(), staged.terminal());
      if (!table.isEmpty()) {
        throw Refusal.OUTPUT_BUSY.because(
            "another run has just filled the new table %s; run again", name());
      }
    }
  }

  @Override
  Workspace journalKeeper(Workspace own, @Nullable Workspace ofRejects) {
    return Objects.requireNonNull(lock);
  }

  @Override
  void assemble(StagedOutput staged, Swap swap, Merger merger) throws IOException {
    String run = staged.run().tag();
    CompressionCodecName codec = options.format().compression() == null ? null : style().codec();
    staged.revision().replaceHistory(swap, table.historyFolder(), staged.run());
    swap.runAfter(
        run,
        () -> table.load(run, staged::parts, scope, codec, staged.terminal()::warn),
        table::hasCommitted);
    table.tidy();
  }

  @Override
  void publish(StagedOutput staged, Swap swap, byte[] summary) {}

  @Override
  void release() throws IOException {
    if (lock != null) {
      lock.close();
    }
  }
}
