package dev.nimsum.cli.options;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.format.InputFormat;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.notation.PileText;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.read.ParquetReader;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Source;
import dev.nimsum.read.files.FileSource;
import dev.nimsum.read.files.InputRequest;
import dev.nimsum.read.files.JudgeFiles;
import dev.nimsum.read.sql.TableSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where positions are read from. Each command has its own {@code --variant}. */
@Heading("Input")
public final class InputOptions {
  enum Engine {
    AUTO,
    COLUMNAR,
    SQL
  }

  @Option(
      names = "--input",
      arity = "1..*",
      paramLabel = "PATH",
      description = "Files, folders or globs of Parquet, CSV, TSV or JSON Lines.")
  public List<String> paths = new ArrayList<>();

  @Option(names = "--input-table", paramLabel = "TABLE", description = "Read a catalog table.")
  @Nullable String table;

  @Option(
      names = "--where",
      paramLabel = "C=V",
      description = "Only rows whose column C is V. May be repeated; other folders are not opened.")
  public List<String> conditions = new ArrayList<>();

  @Option(names = "--allow-empty", description = "Take an input with no rows for a success.")
  public boolean allowEmpty;

  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description = "parquet, csv, tsv, jsonl or judge (default: found from each file).")
  public @Nullable InputFormat format;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "What separates the cells of text (default: found from each file).")
  @Nullable String delimiter;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The encoding of text, such as gbk (default: UTF-8 or UTF-16).")
  @Nullable String encoding;

  @Option(names = "--no-header", description = "Text has no header; its columns are c1, c2...")
  boolean noHeader;

  @Option(
      names = "--variant-column",
      paramLabel = "C",
      description = "The column of variants (default: variant or game).")
  @Nullable String variantColumn;

  @Option(
      names = "--params-column",
      paramLabel = "C",
      description = "The column of the variants' parameters (default: params).")
  @Nullable String paramsColumn;

  @Option(
      names = "--piles-column",
      paramLabel = "C",
      description = "The column of piles (default: piles, heaps, pile or heap).")
  @Nullable String pilesColumn;

  @Option(
      names = "--pile-columns",
      split = ",",
      paramLabel = "C",
      description = "A column for each pile, in order (default: pile1, pile2...).")
  List<String> pileColumns = new ArrayList<>();

  @Option(
      names = "--thousands",
      paramLabel = "CHAR",
      description = "The character that groups the digits of a pile, as in 1,000.")
  @Nullable Character thousands;

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "auto, columnar or sql. All give the same rows (default: auto).")
  Engine engine = Engine.AUTO;

  public boolean isGiven() {
    return !paths.isEmpty() || table != null;
  }

  public void check() {
    if (paths.isEmpty() == (table == null)) {
      throw new UsageException("give either --input PATH or --input-table TABLE");
    }
    var unused = new PileText(thousands);
    var unusedFilter = RowFilter.parse(conditions);
  }

  /** With a {@code variant}, that is the game of every row. */
  public ColumnChoices choices(@Nullable String variant) {
    return new ColumnChoices(
        variant, variantColumn, paramsColumn, pilesColumn, pileColumns, thousands);
  }

  /** With {@code answers}, those of a judge's tests are read with them. */
  public Source source(
      JobRun run, ColumnChoices choices, LayoutOptions judge, @Nullable AnswerFormat answers)
      throws IOException {
    JudgeFiles tests = tests(judge, answers);
    String name = table;
    RowFilter filter = RowFilter.parse(conditions);
    return name == null
        ? files(run, paths, ExpectedColumns.ofPositions(choices), filter, tests)
        : new TableSource(name, filter);
  }

  /** Null if no file is read as a judge's test. */
  public @Nullable JudgeFiles tests(LayoutOptions judge, @Nullable AnswerFormat answers) {
    AnswerFormat text = Objects.requireNonNullElse(answers, AnswerFormat.USUAL);
    if (format == InputFormat.JUDGE) {
      return new JudgeFiles(judge.ofTests("--input-format", text), answers != null, true);
    }
    Protocol protocol = judge.protocol(text);
    return protocol == null || protocol.rowFormat() != null || format != null
        ? null
        : new JudgeFiles(protocol, answers != null, false);
  }

  public Source files(
      JobRun run,
      List<String> files,
      ExpectedColumns expected,
      RowFilter filter,
      @Nullable JudgeFiles tests)
      throws IOException {
    ParquetReader reader = engine == Engine.SQL ? ParquetReader.SQL : ParquetReader.COLUMNAR;
    InputRequest request =
        new InputRequest(
            files,
            tests == null && format == InputFormat.JUDGE ? null : format,
            delimiter,
            encoding,
            noHeader,
            expected,
            reader,
            filter,
            tests);
    return new FileSource(run.spark(), request, run.terminal()::warn);
  }
}
