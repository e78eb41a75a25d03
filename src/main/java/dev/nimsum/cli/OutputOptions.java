package dev.nimsum.cli;

import dev.nimsum.commit.RejectPolicy;
import dev.nimsum.commit.TableTarget;
import dev.nimsum.commit.Target;
import dev.nimsum.commit.WriteMode;
import dev.nimsum.commit.WriteOptions;
import dev.nimsum.error.UsageException;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.read.Source;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.FormatOptions;
import java.io.IOException;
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

  /** The job reads the {@code source}, which is the {@code inputTable} if there is one. */
  Target target(JobRun run, RejectPolicy rejects, Source source, @Nullable String inputTable)
      throws IOException {
    WriteOptions options =
        new WriteOptions(
            overwrite ? WriteMode.OVERWRITE : WriteMode.ERROR,
            !noPartition,
            new FormatOptions(format, compression, encodings.kind, spreadsheet),
            rejects);
    return table == null
        ? Target.of(Objects.requireNonNull(path), options, run.hadoop())
        : new TableTarget(table, options, run.hadoop(), inputTable, source.paths());
  }
}
