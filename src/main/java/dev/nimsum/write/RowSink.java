package dev.nimsum.write;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.error.Rejection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where one task puts its rows. Each variant has files of its own, so partitioning takes neither a
 * shuffle nor a sort. For each batch: {@link #select} rows in order, then {@link #write}.
 */
public final class RowSink {
  private static final class Part {
    final String folder;
    int[] rows = new int[64];
    int count;

    Part(String folder) {
      this.folder = folder;
    }
  }

  private static final class Route {
    final Part part;
    long rows;
    long firstWins;

    Route(Part part) {
      this.part = part;
    }
  }

  private final PartFiles files;
  private final boolean partitioned;
  private final RowCounts counts = new RowCounts();
  private final RejectFile rejects;
  private final List<Part> parts = new ArrayList<>();
  private final Map<String, Integer> routeOfVariant = new HashMap<>();
  private Route[] routes = {};

  public RowSink(TaskFiles files, FileFormat format, boolean partitioned, boolean failFast) {
    this.files = new PartFiles(files, format);
    this.partitioned = partitioned;
    rejects = new RejectFile(files, counts.rejects(), failFast);
  }

  public void countRead(long rows) {
    counts.read += rows;
  }

  /** A sum writes one row for several input rows. This counts the others as labeled too. */
  public void countMerged(long rows) {
    counts.labeled += rows;
  }

  /** The number by which to {@link #select} the rows of a variant. */
  public int route(String variant) {
    return routeOfVariant.computeIfAbsent(variant, this::newRoute);
  }

  public void select(int row, int routeNumber, boolean firstWins) {
    Route route = routes[routeNumber];
    route.rows++;
    route.firstWins += firstWins ? 1 : 0;
    Part part = route.part;
    if (part.count == part.rows.length) {
      part.rows = Arrays.copyOf(part.rows, 2 * part.count);
    }
    part.rows[part.count++] = row;
  }

  private int newRoute(String variant) {
    if (partitioned || parts.isEmpty()) {
      parts.add(new Part(partitioned ? "variant=" + variant : ""));
    }
    routes = Arrays.copyOf(routes, routes.length + 1);
    routes[routes.length - 1] = new Route(parts.get(parts.size() - 1));
    return routes.length - 1;
  }

  /** Writes the selected rows of these columns. */
  public void write(List<Column> columns) throws IOException {
    for (Part part : parts) {
      if (part.count > 0) {
        files.write(part.folder, columns, part.rows, part.count);
        counts.labeled += part.count;
        part.count = 0;
      }
    }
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
    routeOfVariant.forEach(
        (variant, route) ->
            counts.addWinners(
                variant, routes[route].firstWins, routes[route].rows - routes[route].firstWins));
    return counts;
  }
}
