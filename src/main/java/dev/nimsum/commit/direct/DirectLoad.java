package dev.nimsum.commit.direct;

import dev.nimsum.batch.Coercion;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.stored.Admission;
import dev.nimsum.commit.stored.NewRows;
import dev.nimsum.error.Rejection;
import dev.nimsum.format.parquet.notes.Calendar;
import dev.nimsum.format.parquet.notes.InputNotes;
import dev.nimsum.format.parquet.notes.OutputNotes;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.table.NeedsSql;
import dev.nimsum.storage.ParallelIo;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.RowCounts;
import dev.nimsum.write.TableFiles;
import dev.nimsum.write.schema.FileLayout;
import dev.nimsum.write.task.TaskFiles;
import dev.nimsum.write.task.WrittenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The data files of one run, from their plan to their commit. The methods are called in the order
 * in which they stand here, but Ctrl-C may {@link #close} at any time.
 */
public final class DirectLoad {
  private enum State {
    WRITING,
    /** The commit was tried, and may have been made. */
    IN_DOUBT,
    /** The library has said that the commit failed. */
    REFUSED,
    COMMITTED,
    CLOSED
  }

  private final FileLayout layout;
  private final CompressionCodecName codec;
  private final List<WrittenFile> written = new ArrayList<>();
  private DirectWrite write;
  private List<DataFile> files = List.of();
  private @Nullable PendingFiles pending;
  private State state = State.WRITING;

  /**
   * @param adds whether the rows join earlier ones
   * @param asked null for the table's own codec
   * @throws NeedsSql unless tasks can write these rows as the table asks
   */
  public DirectLoad(
      DirectWrite write, NewRows rows, boolean adds, @Nullable CompressionCodecName asked) {
    NeedsSql.when(
        !rows.input().notes().sharesCalendarWith(new InputNotes(Calendar.GREGORIAN)),
        "the input keeps its dates in the Julian calendar");
    this.write = write;
    layout = DirectLayout.of(rows.schema(), write.form(), adds);
    codec = asked == null ? write.codec() : asked;
  }

  public DirectWrite write() {
    return write;
  }

  /** The {@code mark} is that of {@link TableFiles}. */
  public Admission admission(String mark) {
    // Without the calendar, Spark refuses to read old dates.
    OutputNotes notes =
        new OutputNotes(Calendar.GREGORIAN.keys(), Map.of(), Map.of(), write.form().fields());
    return new Admission(layout, notes, new TableFiles(codec, mark, write.fileBytes()));
  }

  /** Makes the run's work folder in the table's data folder, and returns it. */
  public synchronized StoredPath begin(PendingFiles notes, StoredPath dataFolder)
      throws IOException {
    checkWriting();
    pending = notes;
    return notes.begin(dataFolder);
  }

  /** Hears of the tasks' files just before they appear where they land. */
  public synchronized void expect(List<WrittenFile> more, boolean landInTable) throws IOException {
    checkWriting();
    more.stream().filter(file -> !file.name().startsWith(TaskFiles.REJECTS)).forEach(written::add);
    if (landInTable) {
      Objects.requireNonNull(pending).claim(more.stream().map(WrittenFile::name).toList());
    }
  }

  /**
   * The new rows by their values in the partition columns, in which the empty text is also null.
   */
  public Map<Map<String, String>, Long> partitions(RowCounts counts) {
    if (write.form().partitions().isEmpty()) {
      return Map.of(Map.of(), counts.written());
    }
    for (String name : counts.emptyPartitionColumns()) {
      Type column = FileColumns.stored(write.form().columns().apply(name));
      if (!ColumnTypes.isText(column)) {
        throw Coercion.refusal(column, Rejection.quote(""), null);
      }
    }
    Map<Map<String, String>, Long> cells = new HashMap<>();
    counts
        .partitions()
        .forEach(
            (folder, rows) -> {
              Map<String, Object> values = DirectLayout.partitionOf(folder, write.form());
              Map<String, String> cell = new HashMap<>();
              for (String column : write.form().partitions()) {
                cell.put(ColumnChoices.fold(column), values.getOrDefault(column, "").toString());
              }
              cells.merge(cell, rows, Long::sum);
            });
    return cells;
  }

  /** Reads the footers of the files, which must hold just so many rows. */
  public void survey(StoredPath landing, long rows) throws IOException {
    files =
        ParallelIo.map(
            written,
            file ->
                DataFile.read(landing, file, DirectLayout.partitionOf(file.name(), write.form())));
    long found = files.stream().mapToLong(DataFile::rows).sum();
    if (found != rows) {
      throw new IllegalStateException(
          "wrote %d rows, but the files have %d".formatted(rows, found));
    }
  }

  /** For a table that could be made only after its files were written. */
  public void redirect(DirectWrite real) throws IOException {
    if (!real.form().equals(write.form())) {
      throw new IOException("the new table is not as planned, so it gets no rows. Run again");
    }
    write = real;
  }

  /** Brings the files to the table's data folder, where no reader looks for them yet. */
  public synchronized void place(StoredPath landing, StoredPath dataFolder) throws IOException {
    checkWriting();
    PendingFiles notes = Objects.requireNonNull(pending);
    if (!landing.equals(dataFolder)) {
      notes.claim(written.stream().map(WrittenFile::name).toList());
      WrittenFile.move(written, landing, dataFolder);
    }
    notes.attempt(write.position());
  }

  /** As {@link DirectWrite#commit}. */
  public String commit(Scope scope, Signature signature) throws IOException {
    synchronized (this) {
      checkWriting();
      state = State.IN_DOUBT;
    }
    try {
      String snapshot = write.commit(files, scope, signature);
      resolve(State.COMMITTED);
      return snapshot;
    } catch (Exception failure) {
      if (write.isRefusal(failure)) {
        resolve(State.REFUSED);
      }
      throw failure;
    }
  }

  private synchronized void resolve(State outcome) {
    state = state == State.IN_DOUBT ? outcome : state;
  }

  private void checkWriting() throws IOException {
    if (state != State.WRITING) {
      throw new IOException("the run was stopped, and its output is unchanged");
    }
  }

  /** Deletes the files unless the table has them, or may have. Then a later run finds out. */
  public synchronized void close(PendingFiles.Log log) throws IOException {
    State last = state;
    state = State.CLOSED;
    if (pending == null || last == State.CLOSED || last == State.IN_DOUBT) {
      return;
    }
    // A commit that is sent again, for want of an answer, may be turned down because of itself.
    if (last == State.COMMITTED || (last == State.REFUSED && log.hasCommitted(pending.tag()))) {
      pending.forget();
    } else {
      pending.deleteFiles();
    }
  }
}
