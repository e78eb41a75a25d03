package dev.nimsum.read;

import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.parquet.ParquetFile;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.Piles;
import dev.nimsum.storage.Locations;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** Tells Parquet files from others by their content, and reads their footers side by side. */
final class Footers {
  /** An object store answers slowly, but many times at once. */
  private static final int REMOTE_THREADS = 32;

  private Footers() {}

  /** One result for each file, empty if it is not Parquet. */
  static List<Optional<ParquetFile>> read(
      List<InputFile> files,
      ColumnChoices choices,
      UnaryOperator<Schema> shared,
      Configuration configuration)
      throws IOException {
    boolean local = files.stream().allMatch(file -> Locations.isLocal(file.status().getPath()));
    ExecutorService threads =
        Executors.newFixedThreadPool(
            local ? Runtime.getRuntime().availableProcessors() : REMOTE_THREADS);
    try {
      List<Future<Optional<ParquetFile>>> pending = new ArrayList<>();
      for (InputFile file : files) {
        pending.add(threads.submit(() -> read(file, choices, shared, configuration)));
      }
      List<Optional<ParquetFile>> footers = new ArrayList<>();
      for (Future<Optional<ParquetFile>> footer : pending) {
        footers.add(footer.get());
      }
      return footers;
    } catch (ExecutionException | InterruptedException e) {
      throw new IOException(e);
    } finally {
      threads.shutdownNow();
    }
  }

  private static Optional<ParquetFile> read(
      InputFile file, ColumnChoices choices, UnaryOperator<Schema> shared, Configuration settings)
      throws IOException {
    Path path = file.status().getPath();
    try (FSDataInputStream input = path.getFileSystem(settings).open(path)) {
      return Optional.ofNullable(
          ParquetFile.read(file.status(), input, shared, schema -> longestRows(schema, choices)));
    } catch (FileNotFoundException | AccessDeniedException e) {
      throw new UsageException(
          file.name() + " cannot be opened. Check its permissions, or where it links to", e);
    }
  }

  /** One pile past the limit is enough to reject a row, so the rest of it is never held. */
  private static ToIntFunction<String> longestRows(Schema schema, ColumnChoices choices) {
    List<String> candidates = schema.names().stream().filter(choices::mayHoldPiles).toList();
    // Beside a column named piles, its synonyms pass through and must stay whole.
    String piles = candidates.size() == 1 ? candidates.get(0) : "piles";
    return column ->
        column.equals(piles) && candidates.contains(piles)
            ? Piles.MAX_COUNT + 1
            : Integer.MAX_VALUE / 2;
  }
}
