package dev.nimsum.format.text.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Scalars;
import dev.nimsum.batch.Split;
import dev.nimsum.cli.process.OptionNames;
import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.format.InputFormat;
import dev.nimsum.format.text.detect.TextOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** Reads real files without Spark, and shows each row as {@code line: cell|cell}. */
final class Reading {
  static final Configuration HADOOP = new Configuration();
  static final TextOptions DEFAULTS = options(null, null, null);
  static final long WHOLE = 1L << 40;

  private Reading() {}

  static TextOptions options(InputFormat format, String delimiter, String encoding) {
    return new TextOptions(
        format,
        delimiter,
        encoding,
        false,
        new ExpectedColumns(
            name -> name.matches("(?i)variant|game|params"),
            name -> name.matches("(?i)piles|pile\\d*")));
  }

  static TextOptions noHeader(String delimiter, String... pileColumns) {
    return new TextOptions(
        null,
        delimiter,
        null,
        true,
        new ExpectedColumns(name -> false, List.of(pileColumns)::contains));
  }

  static Path write(Path file, String text) {
    return write(file, text.getBytes(UTF_8));
  }

  static Path write(Path file, byte[] bytes) {
    try {
      return Files.write(file, bytes);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static List<FileStatus> statuses(Path... files) throws IOException {
    List<FileStatus> statuses = new ArrayList<>();
    for (Path file : files) {
      statuses.add(
          new FileStatus(
              Files.size(file), false, 1, 1, 0, new org.apache.hadoop.fs.Path(file.toUri())));
    }
    return statuses;
  }

  static List<Split> plan(TextOptions options, long splitBytes, Path... files) throws IOException {
    return new TextPlanner(HADOOP, null, options).plan(statuses(files), splitBytes);
  }

  /** The header first, then the rows. A broken row shows as {@code line! text <- message}. */
  static List<String> table(Path file, TextOptions options) throws IOException {
    List<Split> splits = plan(options, WHOLE, file);
    List<String> table = new ArrayList<>(rows(splits));
    splits.forEach(split -> table.add(0, String.join("|", split.schema().names())));
    return table;
  }

  static List<String> rows(List<Split> splits) throws IOException {
    List<String> rows = new ArrayList<>();
    for (Split split : splits) {
      try (BatchReader reader = split.open(HADOOP)) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          for (int row = 0; row < batch.rows(); row++) {
            rows.add(show(batch, row));
          }
        }
      }
    }
    return rows;
  }

  private static String show(Batch batch, int row) {
    Batch.Unreadable broken = batch.unreadable().get(row);
    return batch.origin().position(row)
        + (broken != null
            ? "! " + broken.text() + " <- " + broken.rejection().message().in(OptionNames.INSTANCE)
            : batch.columns().stream()
                .map(column -> Scalars.toText(column.get(row)))
                .collect(Collectors.joining("|", ": ", "")));
  }
}
