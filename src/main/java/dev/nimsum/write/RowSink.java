package dev.nimsum.write;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.error.Rejection;
import dev.nimsum.write.schema.FileLayout;
import dev.nimsum.write.schema.RowFitter;
import dev.nimsum.write.task.TaskFiles;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Where one task puts its rows. Each partition has files of its own, so partitioning takes neither
 * a shuffle nor a sort. For each batch: {@link #select} rows in order, then {@link #write}; or hand
 * them over game by game.
 */
public final class RowSink {

  private final PartFiles files;
  private final RowCounts counts = new RowCounts();
  private final Partitions partitions;
  private final RowFitter fitter;
  private final RejectFile rejects;
  private final Map<String, Integer> variantNumbers = new HashMap<>();

  /** For each variant, the rows that the second player wins and then those that the first does. */
  private long[] wins = {};

  private int[] selected = new int[64];
  private int count;

  public RowSink(
      TaskFiles files, FileFormat format, FileLayout layout, RejectFile.Handling handling) {
    this.files = new PartFiles(files, format);

    partitions = new Partitions(layout, counts);
    rejects = new RejectFile(files, counts.rejects(), handling);
    fitter = new RowFitter(layout.rows(), layout.files(), layout.sources());
  }

  public void countRead(long rows) {
    counts.read += rows;
  }

  /** A sum writes one row for several input rows. This counts the others as labeled too. */
  public void countMerged(long rows) {
    counts.labeled += rows;
  }

  public void countByFormula(long rows, long checked) {
    counts.byFormula += rows;
    counts.checkedByFormula += checked;
  }

  /** The number by which to {@link #select} the rows of a variant. */
  public int number(String variant) {
    int number = variantNumbers.computeIfAbsent(variant, first -> variantNumbers.size());
    if (wins.length == 2 * number) {
      wins = Arrays.copyOf(wins, wins.length + 2);
    }
    return number;
  }

  public void select(int row, int variant, boolean firstWins) {
    wins[2 * variant + (firstWins ? 1 : 0)]++;
    if (count == selected.length) {
      selected = Arrays.copyOf(selected, 2 * count);
    }
    selected[count++] = row;
  }

  /** Writes the selected rows of these columns. */
  public void write(List<Column> columns) throws IOException {
    if (count > 0) {
      partitions.split(columns, selected, count, writerOf(columns));
      endBatch();
    }
  }

  /** Writes the rows of some games. A column that {@code followsGame} has one value in each. */
  public void write(List<Column> columns, GameRows games, Predicate<Column> followsGame)
      throws IOException {
    if (games.count == 0) {
      return;
    }
    for (GameRows.Group game : games.groups) {
      int variant = number(game.variant());
      wins[2 * variant] += game.end() - game.start() - game.firstWins();
      wins[2 * variant + 1] += game.firstWins();
    }
    count = games.count;
    if (selected.length < count) {
      selected = new int[games.rows.length];
    }
    games.copyAscending(selected);
    Partitions.Writer writer = writerOf(columns);
    if (!partitions.splitByGame(columns, games, followsGame, writer)) {
      partitions.split(columns, selected, count, writer);
    }
    endBatch();
  }

  private Partitions.Writer writerOf(List<Column> columns) {
    List<Column> stored = fitter.apply(columns, selected, count);
    return (folder, rows, size) -> {
      files.add(folder, stored, rows, size);
      counts.labeled += size;
    };
  }

  private void endBatch() throws IOException {
    files.makeRoom();
    count = 0;
  }

  /** The files themselves, for a job that writes rows of its own making to other folders. */
  public PartFiles files() {
    return files;
  }

  public void reject(Batch batch, int row, Rejection rejection) throws IOException {
    reject(RejectFile.Row.of(batch, row), rejection);
  }

  public void reject(RejectFile.Row row, Rejection rejection) throws IOException {
    rejects.write(row, rejection);
  }

  /** Completes the files. After a failure there is no need to: the attempt's files are dropped. */
  public RowCounts finish() throws IOException {
    files.finish();
    rejects.close();
    partitions.finish();
    variantNumbers.forEach(
        (variant, number) -> counts.addWinners(variant, wins[2 * number + 1], wins[2 * number]));
    return counts;
  }
}
