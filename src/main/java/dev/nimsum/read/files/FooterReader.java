package dev.nimsum.read.files;

import dev.nimsum.batch.Schema;
import dev.nimsum.error.Refusal;
import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.format.parquet.read.ParquetFile;
import dev.nimsum.notation.Piles;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.ParallelIo;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** Tells Parquet files from others by their content, and reads their footers side by side. */
final class FooterReader {
  /** An object store answers slowly, but many times at once. */
  private static final int REMOTE_THREADS = 32;

  private FooterReader() {}

  /** One result for each file, empty if it is not Parquet. */
  static List<Optional<ParquetFile>> read(
      List<InputFile> files,
      ExpectedColumns expected,
      UnaryOperator<Schema> shared,
      Configuration configuration)
      throws IOException {
    boolean local = files.stream().allMatch(file -> Locations.isLocal(file.status().getPath()));
    int threads = local ? Runtime.getRuntime().availableProcessors() : REMOTE_THREADS;
    return ParallelIo.map(files, threads, file -> read(file, expected, shared, configuration));
  }

  private static Optional<ParquetFile> read(
      InputFile file,
      ExpectedColumns expected,
      UnaryOperator<Schema> shared,
      Configuration settings)
      throws IOException {
    Path path = file.status().getPath();
    try (FSDataInputStream input = path.getFileSystem(settings).open(path)) {
      return Optional.ofNullable(
          ParquetFile.read(file.status(), input, shared, schema -> longestRows(schema, expected)));
    } catch (FileNotFoundException | AccessDeniedException e) {
      throw Refusal.BAD_INPUT
          .because("%s cannot be opened. Check its permissions, or where it links to", file.name())
          .causedBy(e);
    }
  }

  /** One pile past the limit is enough to reject a row, so the rest of it is never held. */
  private static ToIntFunction<String> longestRows(Schema schema, ExpectedColumns expected) {
    List<String> candidates = schema.names().stream().filter(expected::holdsPiles).toList();
    // Beside a column named piles, its synonyms pass through and must stay whole.
    String piles = candidates.size() == 1 ? candidates.get(0) : "piles";
    return column ->
        column.equals(piles) && candidates.contains(piles)
            ? Piles.MAX_COUNT + 1
            : Integer.MAX_VALUE / 2;
  }
}
