package dev.nimsum.cli.options;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.error.Refusal;
import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.format.InputFormat;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.notation.PileText;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.read.Engine;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Source;
import dev.nimsum.read.files.FileSource;
import dev.nimsum.read.files.InputRequest;
import dev.nimsum.read.files.JudgeFiles;
import dev.nimsum.read.table.TableSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** Where positions are read from. Each command has its own {@code --variant}. */
@Heading("Input")
public final class InputOptions {
  @ArgGroup private final Place from = new Place();

  private static final class Place {
    @Option(
        names = "--input",
        arity = "1..*",
        paramLabel = "PATH",
        description =
            "Parquet, CSV, TSV or JSON Lines to read. Each path is a file, a folder or a glob.")
    List<String> paths = new ArrayList<>();

    @Option(
        names = "--input-table",
        paramLabel = "TABLE",
        description = "Read a table of Spark's catalog, such as lake.games.positions.")
    @Nullable String table;
  }

  @Option(
      names = "--where",
      paramLabel = "C=V",
      description =
          "Read only the rows whose column C is V. May be repeated. Folders of other values are not opened.")
  public List<String> conditions = new ArrayList<>();

  @Option(names = "--allow-empty", description = "Succeed even if the input has no rows.")
  public boolean allowEmpty;

  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description =
          "parquet, csv, tsv, jsonl, or judge for a judge's test files (default: found from each file).")
  public @Nullable InputFormat format;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "What separates the cells of a CSV file (default: found from each file).")
  @Nullable String delimiter;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The character encoding of text files, such as gbk (default: UTF-8 or UTF-16).")
  @Nullable String encoding;

  @Option(
      names = "--no-header",
      description = "CSV files have no header line. Their columns are then c1, c2 and so on.")
  boolean noHeader;

  @Heading("Columns of the input")
  @Option(
      names = "--params-column",
      paramLabel = "C",
      description =
          "The column with each game's parameters, such as the 2,5 of subtraction:2,5 (default: params).")
  @Nullable String paramsColumn;

  @Heading("Columns of the input")
  @ArgGroup
  private final PileColumns piles = new PileColumns();

  private static final class PileColumns {
    @Option(
        names = "--piles-column",
        paramLabel = "C",
        description =
            "The one column that lists all piles (default: piles, heaps, pile or heap). Wherever a column is named, a.b is a field of a struct or JSON object.")
    @Nullable String all;

    @Option(
        names = "--pile-columns",
        split = ",",
        paramLabel = "C",
        description = "A column for each pile, in order (default: pile1, pile2...).")
    List<String> each = new ArrayList<>();
  }

  @Heading("Columns of the input")
  @Option(
      names = "--thousands",
      paramLabel = "CHAR",
      description = "The character that groups the digits of a pile, as in 1,000.")
  @Nullable Character thousands;

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description =
          "What reads Parquet and tables, and writes tables: columnar (nimsum itself), sql (Spark SQL, slower) or auto (default). All give the same rows.")
  Engine engine = Engine.AUTO;

  /** A command adds its own {@code --variant} to this group. */
  public static class VariantColumn {
    @Heading("Columns of the input")
    @Option(
        names = "--variant-column",
        paramLabel = "C",
        description = "The column that names each row's game (default: variant or game).")
    public @Nullable String variantColumn;
  }

  /** For an input that a config file names, and the command line does not want. */
  public void ignore() {
    from.paths = List.of();
  }

  public boolean isGiven() {
    return !from.paths.isEmpty() || table() != null;
  }

  @Nullable String table() {
    return from.table;
  }

  public void check() {
    if (!isGiven()) {
      throw Refusal.BAD_SETTING.because("give either --input PATH or --input-table TABLE");
    }
    var unused = new PileText(thousands);
    var unusedFilter = RowFilter.parse(conditions);
  }

  /** With a {@code variant}, that is the game of every row. */
  public ColumnChoices choices(
      @Nullable String variant, @Nullable String variantColumn, Rulebook rulebook) {
    return new ColumnChoices(
            variant, variantColumn, paramsColumn, piles.all, piles.each, thousands, false)
        .forGamesOf(rulebook);
  }

  public Source source(JobRun run, ExpectedColumns columns, @Nullable JudgeFiles tests)
      throws IOException {
    ExpectedColumns expected =
        columns.readingTyped(conditions.stream().map(where -> where.split("=", 2)[0]).toList());
    String name = table();
    RowFilter filter = RowFilter.parse(conditions);
    return name == null
        ? files(run, from.paths, expected, filter, tests)
        : new TableSource(name, expected, filter, engine, run.terminal()::warn);
  }

  /** Null if no file is read as a judge's test. */
  public @Nullable JudgeFiles tests(
      LayoutOptions judge, AnswerFormat text, JudgeFiles.Answers answers) {
    if (format == InputFormat.JUDGE) {
      return new JudgeFiles(judge.ofTests("--input-format", text), answers, true);
    }
    Protocol protocol = judge.protocol(text);
    return protocol == null || protocol.rowFormat() != null || format != null
        ? null
        : new JudgeFiles(protocol, answers, false);
  }

  public Source files(
      JobRun run,
      List<String> files,
      ExpectedColumns expected,
      RowFilter filter,
      @Nullable JudgeFiles tests)
      throws IOException {
    InputRequest request =
        new InputRequest(
            files,
            tests == null && format == InputFormat.JUDGE ? null : format,
            delimiter,
            encoding,
            noHeader,
            expected,
            engine,
            filter,
            tests);
    return new FileSource(run.spark(), request, run.terminal()::warn);
  }
}
