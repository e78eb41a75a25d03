package dev.nimsum.cli.options;

import dev.nimsum.cli.syntax.Compatible;
import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.cli.syntax.Options;
import dev.nimsum.commit.RejectPolicy;
import dev.nimsum.commit.TableTarget;
import dev.nimsum.commit.Target;
import dev.nimsum.commit.WriteOptions;
import dev.nimsum.commit.history.Recipe;
import dev.nimsum.commit.mode.WriteMode;
import dev.nimsum.commit.mode.WriteModes;
import dev.nimsum.error.Refusal;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.read.Engine;
import dev.nimsum.read.Source;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.FormatOptions;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** Where and how rows are written. */
@Heading("Output")
public final class OutputOptions {
  enum Format {
    PARQUET,
    CSV,
    JSONL,
    JUDGE
  }

  @ArgGroup private final Destination to = new Destination();

  private static final class Destination {
    @ArgGroup(exclusive = false)
    final InFiles files = new InFiles();

    @Option(
        names = "--output-table",
        paramLabel = "TABLE",
        description = "Write a table of Spark's catalog, such as lake.games.labels.")
    @Nullable String table;
  }

  private static final class InFiles {
    @Option(
        names = "--output",
        paramLabel = "PATH",
        description =
            "A folder, one file, or - to print CSV. The name of a file ends in .parquet, .csv or .jsonl.")
    @Nullable String path;

    @Option(
        names = "--format",
        paramLabel = "FORMAT",
        description =
            "The files of a folder: parquet (default), csv or jsonl. In generate, judge writes a problem's tests.")
    @Nullable Format format;

    @Option(
        names = "--spreadsheet",
        description = "CSV for spreadsheets: add a BOM, and keep cells like =A1 as text.")
    boolean spreadsheet;
  }

  @Option(
      names = "--compression",
      paramLabel = "CODEC",
      description = "none, snappy, gzip, zstd or lz4 (default: snappy for Parquet, else none).")
  @Nullable String compression;

  @Mixin EncodingOptions encodings;

  @ArgGroup private final Partitioning partitions = new Partitioning();

  private static final class Partitioning {
    @Option(
        names = "--partition-by",
        split = ",",
        paramLabel = "C",
        description =
            "Make a folder for each value of these columns, or partition a new table by them (default: variant).")
    @Nullable List<String> partitionBy;

    @Option(
        names = "--no-partition",
        description = "Put all files in one folder, not in a folder for each variant.")
    boolean noPartition;
  }

  @ArgGroup private final IfExists ifExists = new IfExists();

  private static final class IfExists {
    @Option(names = "--overwrite", description = "Replace an earlier output, if the job succeeds.")
    boolean overwrite;

    @Compatible("overwrite")
    @Option(
        names = "--mode",
        paramLabel = "MODE",
        completionCandidates = ModeNames.class,
        description =
            "What to do if the output exists: ${COMPLETION-CANDIDATES}. The default is error. append adds the input files that the output lacks, replace swaps the rows that --where names, and overwrite-partitions swaps the partitions that get rows.")
    @Nullable String modeName;
  }

  static final class ModeNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return WriteModes.names().iterator();
    }
  }

  @Option(
      names = "--batch-id",
      paramLabel = "TEXT",
      description =
          "With --mode append, a name for these rows, such as a date. A second run with the same name adds nothing.")
  @Nullable String batchId;

  public void check(CommandSpec spec) {
    if (to.files.path == null && to.table == null) {
      throw Refusal.BAD_SETTING.because("give either --output PATH or --output-table TABLE");
    }
    boolean isUsed = batchId != null && batchId.equals(mode().batchId());
    if (batchId != null
        && (isUsed
            ? batchId.isBlank()
            : !Options.overrules(spec, "--batch-id", "--mode", "--overwrite"))) {
      throw Refusal.BAD_SETTING.because("--batch-id takes a name, and goes with --mode append");
    }
  }

  public boolean isForJudge() {
    return to.files.format == Format.JUDGE;
  }

  /** The columns that the user has named to partition by. */
  public List<String> partitionBy() {
    return Objects.requireNonNullElse(partitions.partitionBy, List.of());
  }

  private WriteMode mode() {
    if (ifExists.modeName == null) {
      return ifExists.overwrite ? WriteModes.OVERWRITE : WriteModes.ERROR;
    }
    return WriteModes.named(ifExists.modeName, batchId);
  }

  /**
   * The job reads the {@code source}, which comes from the {@code input} unless it is generated.
   */
  public Target target(
      JobRun run, RejectPolicy rejects, Recipe recipe, Source source, @Nullable InputOptions input)
      throws IOException {
    String path = to.files.path;
    Format format = to.files.format;
    WriteOptions options =
        new WriteOptions(
            mode(),
            partitions.noPartition ? List.of() : partitions.partitionBy,
            input != null && input.allowEmpty,
            new FormatOptions(
                format == null || format == Format.JUDGE
                    ? null
                    : FileFormat.Kind.valueOf(format.name()),
                compression,
                encodings.kind,
                to.files.spreadsheet),
            rejects,
            format == Format.JUDGE ? null : recipe);
    if (format == Format.JUDGE) {
      if (path == null || options.mode().adds() || partitions.partitionBy != null) {
        throw Refusal.BAD_SETTING.because(
            "--format judge writes a whole folder of tests; give --output, and no --mode or --partition-by");
      }
      return Target.folder(path, options, run.hadoop());
    }
    if (to.table == null) {
      return Target.of(Objects.requireNonNull(path), options, run.hadoop());
    }
    return new TableTarget(
        to.table,
        options,
        run.hadoop(),
        input == null ? null : input.table(),
        source,
        input == null ? Engine.AUTO : input.engine);
  }
}
