package dev.nimsum.job;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.error.Rejection;
import dev.nimsum.output.TaskFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where one task puts its rows. It keeps a file open for each variant, so partitioning takes
 * neither a shuffle nor a sort. For each batch: {@link #select} rows in order, then {@link #write}.
 */
public final class RowSink {
  /** What all of a task's files may hold back together, and so the size of a row group. */
  private static final long MOST_BUFFERED =
      Math.max(
          8 << 20,
          Math.min(
              64 << 20,
              Runtime.getRuntime().maxMemory() / 12 / Runtime.getRuntime().availableProcessors()));

  private static final class Part {
    final String folder;
    @Nullable BatchWriter writer;
    int[] rows = new int[64];
    int count;

    Part(String folder) {
      this.folder = folder;
    }

    long bufferedBytes() {
      return writer == null ? 0 : writer.bufferedBytes();
    }
  }

  private record Route(String variant, Part part, Tally.Winners winners) {}

  private final TaskFiles files;
  private final Format format;
  private final boolean partitioned;
  private final Tally tally = new Tally();
  private final RejectFile rejects;
  private final List<Part> parts = new ArrayList<>();
  private final Map<String, Route> routes = new HashMap<>();
  private final @Nullable Route[] recent = new Route[64];

  RowSink(TaskFiles files, Format format, boolean partitioned, boolean failFast) {
    this.files = files;
    this.format = format;
    this.partitioned = partitioned;
    rejects = new RejectFile(files, tally.rejects, failFast);
  }

  public void countRead(long rows) {
    tally.read += rows;
  }

  /** Counts input rows that went into a written row beside the one that it stands for. */
  void countMerged(long rows) {
    tally.labeled += rows;
  }

  public void select(int row, String variant, boolean firstWins) {
    int slot = variant.hashCode() & (recent.length - 1);
    Route route = recent[slot];
    if (route == null || !route.variant().equals(variant)) {
      route = routes.computeIfAbsent(variant, this::newRoute);
      recent[slot] = route;
    }
    int win = firstWins ? 1 : 0;
    route.winners().first += win;
    route.winners().second += 1 - win;
    Part part = route.part();
    if (part.count == part.rows.length) {
      part.rows = Arrays.copyOf(part.rows, 2 * part.count);
    }
    part.rows[part.count++] = row;
  }

  private Route newRoute(String variant) {
    if (partitioned || parts.isEmpty()) {
      parts.add(new Part(partitioned ? "variant=" + variant : ""));
    }
    return new Route(variant, parts.get(parts.size() - 1), tally.winners(variant));
  }

  /** Writes the selected rows of these columns. */
  public void write(List<Column> columns) throws IOException {
    long buffered = 0;
    for (Part part : parts) {
      if (part.count > 0) {
        if (part.writer == null) {
          part.writer = format.open(files.create(part.folder, format.suffix()));
        }
        part.writer.write(columns, part.rows, part.count);
        tally.labeled += part.count;
        part.count = 0;
      }
      buffered += part.bufferedBytes();
    }
    if (buffered > MOST_BUFFERED) {
      Part fullest =
          parts.stream().max(Comparator.comparingLong(Part::bufferedBytes)).orElseThrow();
      if (fullest.writer != null) {
        fullest.writer.flush();
      }
    }
  }

  public void reject(Batch batch, int row, Rejection rejection) throws IOException {
    reject(RejectFile.Row.of(batch, row), rejection);
  }

  void reject(RejectFile.Row row, Rejection rejection) throws IOException {
    rejects.write(row, rejection);
  }

  /** Completes the files. After a failure there is no need to: the attempt's files are dropped. */
  Tally finish() throws IOException {
    for (Part part : parts) {
      if (part.writer != null) {
        part.writer.close();
      }
    }
    rejects.close();
    return tally;
  }
}
