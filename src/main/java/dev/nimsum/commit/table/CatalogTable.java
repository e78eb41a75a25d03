package dev.nimsum.commit.table;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.mode.WriteMode;
import dev.nimsum.commit.stored.Contents;
import dev.nimsum.commit.stored.SchemaFit;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.read.Selection;
import dev.nimsum.read.sql.SqlInput;
import dev.nimsum.read.sql.SqlSelection;
import dev.nimsum.read.sql.SqlValueWriter;
import dev.nimsum.read.sql.TableVersion;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.schema.FileLayout;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Loads a catalog table from Parquet that a job has staged. The table is touched only after every
 * row is accounted for, and one that exists is never dropped or defined anew: only its rows change.
 */
public final class CatalogTable {
  /** The Hadoop setting that names a folder for the histories of tables, in place of their own. */
  private static final String HISTORY_SETTING = "nimsum.history";

  private static final Pattern DELTA_PATH = Pattern.compile("(?i)`?delta`?\\.`[^`]*/");

  public interface Parts {
    List<Path> list() throws IOException;
  }

  private interface Question<T> {
    T answer() throws IOException, AnalysisException;
  }

  private final SparkSession session = SparkSession.builder().getOrCreate();
  private final String name;
  private final WriteMode mode;
  private final @Nullable List<String> partitionBy;
  private @Nullable ExistingTable table;
  private boolean isNew;

  /** Of a new table. */
  private List<String> partitions = List.of();

  private Schema fresh = new Schema(List.of());
  private @Nullable Dataset<Row> rows;

  /** The {@code partitionBy} is what the user asked for, if anything. */
  public CatalogTable(String name, WriteMode mode, @Nullable List<String> partitionBy)
      throws IOException {
    this.name = name;
    this.mode = mode;
    this.partitionBy = partitionBy;
    table = explaining(() -> ExistingTable.find(session, name)).orElse(null);
  }

  public boolean exists() {
    return table != null;
  }

  public boolean isEmpty() {
    return table == null || table.rows().isEmpty();
  }

  /** Refuses an output table whose rows the job reads, by any name or as files. */
  public void checkApart(@Nullable String inputTable, Collection<Path> inputPaths)
      throws IOException {
    if (table != null) {
      if (inputTable != null
          && TableVersion.id(session, inputTable).equalsIgnoreCase(table.sqlName())) {
        throw Refusal.BAD_OUTPUT.because(
            "%s %s is the input. Name another", Setting.OUTPUT_TABLE, name);
      }
      table.checkKeeps(inputPaths);
    }
  }

  public void checkWritable() throws IOException {
    if (table == null) {
      return;
    }
    if (!mode.acceptsEarlier() && !isUnfinished(table)) {
      throw Refusal.RESULT_CONFLICT.because(
          "the table %s exists. Add %s to replace its rows, or %s append",
          name, Setting.OVERWRITE, Setting.MODE);
    }
    table.checkWritable();
    if (mode.adds() && hasOtherPartitions(table)) {
      throw table.refusal(
          "its partitions are (%s), and stay so. Drop %s and %s",
          String.join(", ", table.partitions()), Setting.PARTITION_BY, Setting.NO_PARTITION);
    }
  }

  /** Whether a run made the table, and was stopped before it had added its rows. */
  private boolean isUnfinished(ExistingTable existing) throws IOException {
    return existing.hasLocation()
        && historyFolder().exists()
        && History.filesIn(historyFolder()).isEmpty()
        && isEmpty();
  }

  /** Whether the user has said how it is partitioned. */
  boolean namesPartitions() {
    return partitionBy != null;
  }

  private boolean hasOtherPartitions(ExistingTable existing) {
    return partitionBy != null
        && !partitionBy.toString().equalsIgnoreCase(existing.partitions().toString());
  }

  /** Readers and the tables' own clean-ups pass over a folder whose name starts with "_". */
  public StoredPath historyFolder() throws IOException {
    ExistingTable existing = Objects.requireNonNull(table);
    Configuration hadoop = session.sparkContext().hadoopConfiguration();
    String elsewhere = hadoop.get(HISTORY_SETTING);
    if (elsewhere != null) {
      return StoredPath.real(Locations.parse(elsewhere, hadoop), hadoop)
          .child(URLEncoder.encode(existing.sqlName().replace("`", ""), StandardCharsets.UTF_8));
    }
    try {
      return StoredPath.real(Locations.parse(existing.location().toString(), hadoop), hadoop)
          .child(History.FOLDER);
    } catch (UsageException | UnsupportedFileSystemException e) {
      throw Refusal.BAD_OUTPUT
          .because(
              "nimsum notes in the folder of %s which rows it has, but %s. Or name another place for that, with %s spark.hadoop.%s=FOLDER",
              name,
              e instanceof UsageException refused ? refused.message() : e.getMessage(),
              Setting.CONF,
              HISTORY_SETTING)
          .causedBy(e);
    }
  }

  public boolean hasCommitted(String run) throws IOException {
    return commits().hasCommitted(run);
  }

  public void tidy() throws IOException {
    commits().tidy();
  }

  /** What is still true of its stored history: the table may have been emptied or rolled back. */
  History history() throws IOException {
    History history = table == null ? null : History.read(historyFolder(), mode.adds());
    if (history == null) {
      return History.of(List.of());
    }
    if (history.loads().isEmpty() || !mode.adds()) {
      return history;
    }
    return isEmpty() ? History.of(List.of()) : history.rolledBack(commits().rolledBack());
  }

  /** The {@code partitionsIfNew} may be spelled in any way. */
  Contents contents(List<String> partitionsIfNew, Parts parts) throws IOException {
    return new TableContents(
        name, table, table == null ? null : commits(), partitionsIfNew, fresh, () -> fitted(parts));
  }

  /**
   * The columns in which to stage these rows. Text that is added takes the table's type, since
   * Spark's casts cannot read all that nimsum writes as text, such as the structs and times of
   * rejects.
   */
  Schema admit(Schema columns, List<String> partitionsIfNew) {
    fresh = columns;
    if (table == null) {
      partitions = FileLayout.of(columns, partitionsIfNew).partitionNames();
    }
    if (table == null || !mode.adds()) {
      return columns;
    }
    Schema joined = fit(table).joined((old, given) -> ColumnTypes.isText(given));
    return new Schema(
        joined.fields().stream().filter(column -> columns.placeOf(column.getName()) >= 0).toList());
  }

  private SchemaFit fit(ExistingTable existing) {
    return new SchemaFit(
        "the table " + name, SqlValueWriter.schema(existing.rows().schema().fields()), fresh);
  }

  private Dataset<Row> fitted(Parts parts) throws IOException {
    if (rows == null) {
      Dataset<Row> staged = SqlInput.readParquet(session, parts.list());
      rows = table == null ? staged : TableColumns.fit(table, commits(), fit(table), staged);
    }
    return rows;
  }

  /** Makes the table with no rows, so that all rows reach a table in one way. */
  public void create(Parts parts) throws IOException {
    String columns = fitted(parts).schema().asNullable().toDDL();
    String provider =
        DELTA_PATH.matcher(name).lookingAt()
            ? "delta"
            : session.conf().get("spark.sql.sources.default");
    String partitioning =
        partitions.isEmpty()
            ? ""
            : partitions.stream()
                .map(SqlSelection::quoted)
                .collect(Collectors.joining(", ", " PARTITIONED BY (", ")"));
    table =
        explaining(
            () -> {
              // This also makes sure that the name is a name, and nothing more.
              if (ExistingTable.exists(session, name)) {
                throw Refusal.OUTPUT_BUSY.because(
                    "another run has made the table %s meanwhile; run again", name);
              }
              session.conf().set("spark.sql.variable.substitute", false);
              session.sql(
                  "CREATE TABLE %s\n(%s) USING %s%s"
                      .formatted(name, columns, provider, partitioning));
              return ExistingTable.find(session, name).orElseThrow();
            });
    isNew = true;
  }

  /** Adds the rows in place of those in the scope, as one commit that names the run. */
  public void load(
      String run,
      Parts parts,
      Scope scope,
      @Nullable CompressionCodecName codec,
      Consumer<Message> warn)
      throws IOException {
    ExistingTable target = Objects.requireNonNull(table);
    TableCommits commits = commits();
    SchemaFit fit = fit(target);
    Dataset<Row> fitted = fitted(parts);
    if (!mode.adds() && hasOtherPartitions(target)) {
      warn.accept(
          Message.of("the table %s keeps its own partitions, whatever was asked for", name));
    }
    fit.tell(commits.fillsColumns() ? "null or the table's own values" : "null", warn);
    Selection replaced =
        scope.partitions() == null
            ? scope.cut()
            : Selection.around(scope.partitions(), target.foldedPartitions());
    Map<String, String> settings =
        codec == null ? Map.of() : Map.of("spark.sql.parquet.compression.codec", sparkName(codec));
    var unused =
        explaining(
            () -> {
              TableCommits.Write write =
                  new TableCommits.Write(
                      run,
                      TableColumns.widen(target, fit, fitted),
                      fit.lacking(),
                      isNew ? Scope.NOTHING : scope,
                      target.condition(replaced),
                      codec);
              target.with(settings, () -> commits.write(write));
              return true;
            });
    if (target.isInMemory()) {
      warn.accept(
          Message.of(
              "the table %s is in Spark's in-memory catalog, and will not outlive this job; only its files stay. Name a lasting catalog, or use a Hive metastore with %s spark.sql.catalogImplementation=hive",
              name, Setting.CONF));
    }
  }

  private static String sparkName(CompressionCodecName codec) {
    return codec.name().toLowerCase(Locale.ROOT);
  }

  private TableCommits commits() throws IOException {
    return Objects.requireNonNull(table).commits(historyFolder(), isNew);
  }

  /** Turns what Spark refuses to do with the table into a refusal of the job. */
  private <T> T explaining(Question<T> question) throws IOException {
    try {
      return question.answer();
    } catch (AnalysisException e) {
      throw Refusal.BAD_OUTPUT
          .because("%s %s: %s", Setting.OUTPUT_TABLE, name, SqlInput.firstLine(e))
          .causedBy(e);
    } catch (RuntimeException e) {
      if (String.valueOf(e.getMessage()).startsWith("[LOCATION_ALREADY_EXISTS]")) {
        throw Refusal.BAD_OUTPUT
            .because(
                "the catalog has no table %s, but its folder is taken: %s", name, e.getMessage())
            .causedBy(e);
      }
      throw e;
    }
  }
}
