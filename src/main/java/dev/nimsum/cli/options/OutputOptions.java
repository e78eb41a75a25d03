package dev.nimsum.cli.options;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.commit.RejectPolicy;
import dev.nimsum.commit.TableTarget;
import dev.nimsum.commit.Target;
import dev.nimsum.commit.WriteOptions;
import dev.nimsum.commit.history.Recipe;
import dev.nimsum.commit.mode.WriteMode;
import dev.nimsum.commit.mode.WriteModes;
import dev.nimsum.error.UsageException;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.read.Source;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.FormatOptions;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where and how rows are written. */
@Heading("Output")
public final class OutputOptions {
  public enum Format {
    PARQUET,
    CSV,
    JSONL,
    JUDGE
  }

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
      description = "The files of a folder: parquet (default), csv, jsonl or, in generate, judge.")
  public @Nullable Format format;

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

  @Option(
      names = "--partition-by",
      split = ",",
      paramLabel = "C",
      description =
          "The columns that name folders, or a new table's partitions (default: variant).")
  @Nullable List<String> partitionBy;

  @Option(names = "--no-partition", description = "Make no folder for each variant.")
  boolean noPartition;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description =
          "If the output exists: error (default), overwrite, append (each file once), replace (the rows of --where) or overwrite-partitions.")
  @Nullable String modeName;

  @Option(
      names = "--batch-id",
      paramLabel = "TEXT",
      description = "With --mode append, a name for these rows: the same name is a retry.")
  @Nullable String batchId;

  @Option(names = "--overwrite", description = "Replace an earlier output, once the job succeeds.")
  boolean overwrite;

  public void check() {
    if ((path == null) == (table == null)) {
      throw new UsageException("give either --output PATH or --output-table TABLE");
    }
    if (overwrite && mode() != WriteModes.OVERWRITE) {
      throw new UsageException(
          "--overwrite and --mode " + mode() + " contradict each other; drop one");
    }
    if (batchId != null && (batchId.isBlank() || !batchId.equals(mode().batchId()))) {
      throw new UsageException("--batch-id takes a name, and goes with --mode append");
    }
    if (noPartition && partitionBy != null) {
      throw new UsageException("--no-partition and --partition-by contradict each other; drop one");
    }
  }

  private WriteMode mode() {
    if (modeName == null) {
      return overwrite ? WriteModes.OVERWRITE : WriteModes.ERROR;
    }
    return WriteModes.named(modeName, batchId);
  }

  /**
   * The job reads the {@code source}, which comes from the {@code input} unless it is generated.
   */
  public Target target(
      JobRun run, RejectPolicy rejects, Recipe recipe, Source source, @Nullable InputOptions input)
      throws IOException {
    WriteOptions options =
        new WriteOptions(
            mode(),
            noPartition ? List.of() : partitionBy,
            input != null && input.allowEmpty,
            new FormatOptions(
                format == null || format == Format.JUDGE
                    ? null
                    : FileFormat.Kind.valueOf(format.name()),
                compression,
                encodings.kind,
                spreadsheet),
            rejects,
            format == Format.JUDGE ? null : recipe);
    if (format == Format.JUDGE) {
      if (path == null || options.mode().adds() || partitionBy != null) {
        throw new UsageException(
            "--format judge writes a whole folder of tests; give --output, and no --mode or --partition-by");
      }
      return Target.folder(path, options, run.hadoop());
    }
    if (table == null) {
      return Target.of(Objects.requireNonNull(path), options, run.hadoop());
    }
    return new TableTarget(
        table, options, run.hadoop(), input == null ? null : input.table, source.paths());
  }
}
