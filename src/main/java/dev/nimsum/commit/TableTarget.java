package dev.nimsum.commit;

import dev.nimsum.commit.direct.DirectLoad;
import dev.nimsum.commit.direct.PendingFiles;
import dev.nimsum.commit.direct.Signature;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.stored.Admission;
import dev.nimsum.commit.stored.NewRows;
import dev.nimsum.commit.stored.StoredRows;
import dev.nimsum.commit.table.CatalogTable;
import dev.nimsum.commit.table.TableRows;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.commit.workspace.Swap;
import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Terminal;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Engine;
import dev.nimsum.read.Source;
import dev.nimsum.read.table.NeedsSql;
import dev.nimsum.storage.Credentials;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.RowCounts;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * A catalog table, which changes once every row is accounted for. Tasks write its data files where
 * they can do that exactly, and else Spark SQL loads it from staged Parquet. The table's own commit
 * decides: its history and rejects are put in place after that, if need be by the next run.
 */
public final class TableTarget extends Target {
  private final CatalogTable table;
  private final TableLock lock;
  private final @Nullable String inputTable;
  private final Source source;
  private @Nullable String whySql;
  private @Nullable DirectLoad direct;

  /** For the files of a new table that cannot take them before it is made. */
  private @Nullable Workspace beside;

  private Scope scope = Scope.NOTHING;
  private @Nullable String snapshot;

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
    this.inputTable = inputTable;
    this.source = source;
    table = new CatalogTable(name, options.mode(), options.partitionBy());
    lock = new TableLock(table);
    table.checkApart(inputTable, source.paths());
    whySql = engine == Engine.SQL ? Engine.SQL_ASKED : null;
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
  public @Nullable String whySql() {
    return whySql;
  }

  @Override
  public @Nullable String snapshot() {
    return snapshot;
  }

  @Override
  void lock(RunName run, Terminal terminal) throws IOException {
    if (table.exists()) {
      lock.take(run, terminal);
    } else if (table.location() != null && table.historyFolder().exists()) {
      // A run was stopped before it had made the table, which Delta makes only in an empty folder.
      lock.take(run, terminal);
      if (PendingFiles.allIn(table.historyFolder()).isEmpty()) {
        lock.release();
      }
    }
  }

  @Override
  StoredRows open(StagedOutput staged, List<String> partitionsIfNew, RowCounts counts) {
    return new TableRows(table, partitionsIfNew, new Steps(staged, counts));
  }

  private final class Steps implements TableRows.Run {
    private final StagedOutput staged;
    private final RowCounts counts;

    Steps(StagedOutput staged, RowCounts counts) {
      this.staged = staged;
      this.counts = counts;
    }

    @Override
    public @Nullable Admission admitDirectly(NewRows rows) throws IOException {
      if (whySql != null) {
        return null;
      }
      DirectLoad load;
      try {
        load = table.plan(rows, source.selection(), askedCodec(), lock.isHeld());
      } catch (NeedsSql reason) {
        whySql = reason.getMessage();
        return null;
      }
      direct = load;
      staged.land(landing(load));
      return load.admission(staged.names().tag() == null ? "-" + staged.run().tag() : "");
    }

    /** Where a rename is a copy, tasks write to the data folder itself. */
    private Landing landing(DirectLoad load) throws IOException {
      StoredPath folder = table.stored(load.write().dataFolder());
      StoredPath work;
      if (table.needsEmptyFolder()) {
        beside = Workspace.open(folder, staged.run(), staged.terminal());
        work = beside.run();
      } else {
        lock.take(staged.run(), staged.terminal());
        work = load.begin(lock.pending(staged.run()), folder);
      }
      boolean isInTable = beside == null && folder.isOnObjectStore();
      StoredPath parts = isInTable ? folder : work.child("parts");
      return new Landing(parts, parts, work, files -> load.expect(files, isInTable));
    }

    @Override
    public List<Path> parts() throws IOException {
      return staged.parts();
    }

    @Override
    public @Nullable Map<Map<String, String>, Long> partitions() {
      return direct == null ? null : direct.partitions(counts);
    }

    @Override
    public void prepare(Scope replaced) throws IOException {
      scope = replaced;
      if (direct != null) {
        direct.survey(staged.folder(), counts.written());
      }
      if (table.exists() || (direct != null && beside == null)) {
        return;
      }
      table.create(staged::parts);
      lock.take(staged.run(), staged.terminal());
      if (!table.isEmpty()) {
        throw Refusal.OUTPUT_BUSY.because(
            "another run has just filled the new table %s; run again", name());
      }
      if (direct != null) {
        direct.begin(lock.pending(staged.run()), table.stored(direct.write().dataFolder()));
      }
    }
  }

  private @Nullable CompressionCodecName askedCodec() {
    return options.format().compression() == null ? null : style().codec();
  }

  @Override
  Workspace journalKeeper(Workspace own, @Nullable Workspace ofRejects) {
    return lock.workspace();
  }

  @Override
  void assemble(StagedOutput staged, Swap swap, Merger merger) throws IOException {
    String input = inputTable == null ? null : Credentials.outOfPath(inputTable);
    Signature signature = new Signature(staged.run().tag(), input, source.snapshot());
    staged.revision().replaceHistory(swap, table.historyFolder(), staged.run());
    if (direct != null) {
      // Before the swap makes sure that no later run has taken this one for dead.
      direct.place(staged.folder(), table.stored(direct.write().dataFolder()));
    }
    swap.runAfter(
        signature.run(),
        () ->
            snapshot =
                table.load(signature, staged::parts, scope, askedCodec(), staged.terminal()::warn),
        table::hasCommitted);
    lock.overtake(staged.run());
  }

  @Override
  void publish(StagedOutput staged, Swap swap, byte[] summary) {}

  @Override
  void release() throws IOException {
    try (Closeable unusedLock = lock::release;
        Workspace unused = beside) {
      if (direct != null) {
        direct.close(table);
      }
    }
  }
}
