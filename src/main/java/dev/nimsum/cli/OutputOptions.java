package dev.nimsum.cli;

import dev.nimsum.commit.OutputRequest;
import dev.nimsum.error.UsageException;
import dev.nimsum.write.FileFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where and how rows are written. */
final class OutputOptions {
  @Option(
      names = "--output",
      paramLabel = "PATH",
      description = "A folder; one file ending in .parquet, .csv or .jsonl; or - to print CSV.")
  @Nullable String path;

  @Option(names = "--output-table", paramLabel = "TABLE", description = "Write a catalog table.")
  @Nullable String table;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "The files of a folder: parquet, csv or jsonl (default: parquet).")
  FileFormat.@Nullable Kind format;

  @Option(
      names = "--compression",
      paramLabel = "CODEC",
      description = "none, snappy, gzip, zstd or lz4 (default: snappy for Parquet, else none).")
  @Nullable String compression;

  @Mixin EncodingOptions encodings;

  @Option(
      names = "--spreadsheet",
      description = "CSV for spreadsheets: add a BOM, and keep cells like =A1 as text.")
  boolean spreadsheet;

  @Option(names = "--no-partition", description = "Make no folder for each variant.")
  boolean noPartition;

  @Option(names = "--overwrite", description = "Replace an earlier output, once the job succeeds.")
  boolean overwrite;

  void check() {
    if ((path == null) == (table == null)) {
      throw new UsageException("give either --output PATH or --output-table TABLE");
    }
  }

  OutputRequest request(RejectOptions rejects) {
    return new OutputRequest(
        Objects.requireNonNullElse(table, path),
        table != null,
        format,
        compression,
        encodings.kind,
        spreadsheet,
        !noPartition,
        overwrite,
        rejects.path,
        rejects.most,
        rejects.failFast);
  }
}
