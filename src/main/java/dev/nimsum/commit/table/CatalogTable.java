package dev.nimsum.commit.table;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.commit.direct.DirectLoad;
import dev.nimsum.commit.direct.DirectWrite;
import dev.nimsum.commit.direct.FileColumns;
import dev.nimsum.commit.direct.PendingFiles;
import dev.nimsum.commit.direct.SessionSettings;
import dev.nimsum.commit.direct.Signature;
import dev.nimsum.commit.direct.TableLibrary;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.mode.WriteMode;
import dev.nimsum.commit.stored.Contents;
import dev.nimsum.commit.stored.NewRows;
import dev.nimsum.commit.stored.SchemaFit;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.FieldPath;
import dev.nimsum.read.Selection;
import dev.nimsum.read.sql.SqlInput;
import dev.nimsum.read.sql.SqlValueWriter;
import dev.nimsum.read.sql.TableVersion;
import dev.nimsum.read.table.NeedsSql;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.schema.FileLayout;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Gives a catalog table the rows of a job. The table is touched only after every row is accounted
 * for, and one that exists is never dropped or defined anew: only its rows change.
 */
public final class CatalogTable implements PendingFiles.Log {
  /** The Hadoop setting that names a folder for the histories of tables, in place of their own. */
  private static final String HISTORY_SETTING = "nimsum.history";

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
  private @Nullable DirectLoad direct;

  /** The {@code partitionBy} is what the user asked for, if anything. */
  public CatalogTable(String name, WriteMode mode, @Nullable List<String> partitionBy)
      throws IOException {
    this.name = name;
    this.mode = mode;
    this.partitionBy = partitionBy;
    table = find();
  }

  private @Nullable ExistingTable find() throws IOException {
    return explaining(() -> ExistingTable.find(session, name)).orElse(null);
  }

  /** Refuses to go on if another run has made the table. */
  public void checkStillAsFound() throws IOException {
    if (table == null && find() != null) {
      throw Refusal.OUTPUT_BUSY.because(
          "another run has made the table %s meanwhile; run again", name);
    }
  }

  public boolean exists() {
    return table != null;
  }

  public boolean isEmpty() throws IOException {
    return table == null || table.isEmpty();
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
        && !FieldPath.inOutput(partitionBy.toString())
            .equalsIgnoreCase(FieldPath.inOutput(existing.partitions().toString()));
  }

  /** Null for a table that is yet to be made, unless its name or its {@link #plan} tells. */
  public @Nullable Path location() throws IOException {
    if (table != null) {
      return table.location();
    } else if (direct != null) {
      return direct.write().location();
    }
    LakeName lake = LakeName.of(session, name);
    return lake == null ? null : lake.deltaPath();
  }

  public StoredPath stored(Path path) throws IOException {
    FileSystem files = path.getFileSystem(session.sparkContext().hadoopConfiguration());
    return new StoredPath(files, files.makeQualified(path));
  }

  /** Readers and the tables' own clean-ups pass over a folder whose name starts with "_". */
  public StoredPath historyFolder() throws IOException {
    Configuration hadoop = session.sparkContext().hadoopConfiguration();
    String elsewhere = hadoop.get(HISTORY_SETTING);
    if (elsewhere != null) {
      String sqlName =
          table == null
              ? Objects.requireNonNull(LakeName.of(session, name)).full().sql()
              : table.sqlName();
      return StoredPath.real(Locations.parse(elsewhere, hadoop), hadoop)
          .child(URLEncoder.encode(sqlName.replace("`", ""), StandardCharsets.UTF_8));
    }
    try {
      return StoredPath.real(
              Locations.parse(Objects.requireNonNull(location()).toString(), hadoop), hadoop)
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

  @Override
  public boolean hasCommitted(String run) throws IOException {
    ExistingTable now = table == null ? find() : table;
    return now != null && now.commits(historyFolder(), isNew).hasCommitted(run);
  }

  @Override
  public boolean surelyLacks(List<String> files, @Nullable String position) throws IOException {
    ExistingTable now = table == null ? find() : table;
    return now == null
        ? position == null
        : now.ask(library -> library.surelyLacks(files, position)).orElse(false);
  }

  public void tidy() throws IOException {
    if (table != null) {
      commits().tidy();
    }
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
  Contents contents(List<String> partitionsIfNew, TableRows.Run run) throws IOException {
    return new TableContents(
        name,
        table,
        table == null ? null : commits(),
        partitionsIfNew,
        fresh,
        () -> fitted(run::parts),
        run);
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
        "the table " + name, SqlValueWriter.schema(existing.columns().fields()), fresh);
  }

  private Dataset<Row> fitted(Parts parts) throws IOException {
    if (rows == null) {
      Dataset<Row> staged = SqlInput.readParquet(session, parts.list());
      rows = table == null ? staged : TableColumns.fit(table, commits(), fit(table), staged);
    }
    return rows;
  }

  /**
   * Plans the table's data files for the rows that it has admitted.
   *
   * @param codec null for the table's own
   * @param ownsFolder as for {@link NewTable#begin}
   * @throws NeedsSql unless tasks can write them, and the run can tell from their partitions which
   *     rows they replace
   */
  public DirectLoad plan(
      NewRows admitted, Selection where, @Nullable CompressionCodecName codec, boolean ownsFolder)
      throws IOException {
    try {
      LakeName lake = LakeName.of(session, name);
      if (lake == null) {
        throw new NeedsSql("the output table is not in Iceberg's or Delta's own catalog");
      }
      String plugin = lake.full().foreignPlugin(session);
      if (plugin != null) {
        throw new NeedsSql("%s may have rules for who writes what", plugin);
      }
      DirectWrite write = begin(lake, admitted, ownsFolder);
      SessionSettings.checkNoneForParquet(session);
      if (mode.adds() && mode.removes()) {
        List<String> plain = ColumnChoices.foldAll(write.form().partitions());
        NeedsSql.when(
            !plain.containsAll(where.columns())
                || (table != null && table.library().hasFilesOfEarlierPartitioning()),
            "the rows to replace may share their files with others");
      }
      direct = new DirectLoad(write, admitted, mode.adds(), codec);
      return direct;
    } catch (NeedsSql | UsageException e) {
      throw e;
    } catch (LinkageError e) {
      LoggerFactory.getLogger(CatalogTable.class).info("Cannot call the table's library", e);
      throw new NeedsSql("nimsum cannot call the output table's library");
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      // If the table cannot take these rows at all, Spark SQL will say so.
      LoggerFactory.getLogger(CatalogTable.class).info("Cannot plan the table's files", e);
      throw new NeedsSql(
          "the output table's files could not be planned (%s)", e.getClass().getSimpleName());
    }
  }

  private DirectWrite begin(LakeName lake, NewRows admitted, boolean ownsFolder)
      throws IOException, AnalysisException {
    SQLConf settings = session.sessionState().conf();
    if (table == null) {
      return newTable().begin(lake, FileColumns.of(admitted, settings), ownsFolder);
    }
    TableLibrary library = table.library();
    List<StructField> gained = new ArrayList<>();
    List<String> names = fit(table).gained();
    if (!names.isEmpty()) {
      StructType all = FileColumns.of(admitted, settings);
      names.forEach(
          column ->
              gained.add(DataTypes.createStructField(column, all.apply(column).dataType(), true)));
    }
    return library.begin(gained, mode.removes());
  }

  private NewTable newTable() {
    return new NewTable(session, name, partitions);
  }

  /** Whether it must be {@linkplain #create made} before its data files may be in its folder. */
  public boolean needsEmptyFolder() {
    return table == null && newTable().needsEmptyFolder();
  }

  /** Makes the table with no rows. */
  public void create(Parts parts) throws IOException {
    StructType columns = direct == null ? fitted(parts).schema() : direct.write().form().columns();
    // This also makes sure that the name is a name, and nothing more.
    checkStillAsFound();
    ExistingTable made =
        explaining(
            () -> {
              newTable().create(columns);
              return ExistingTable.find(session, name).orElseThrow();
            });
    table = made;
    isNew = true;
    if (direct != null) {
      direct.redirect(made.library().begin(List.of(), false));
    }
  }

  /**
   * Adds the rows in place of those in the scope, as one commit. Returns its snapshot or version,
   * if the table has such.
   */
  public @Nullable String load(
      Signature signature,
      Parts parts,
      Scope scope,
      @Nullable CompressionCodecName codec,
      Consumer<Message> warn)
      throws IOException {
    if (table != null) {
      if (!mode.adds() && hasOtherPartitions(table)) {
        warn.accept(
            Message.of("the table %s keeps its own partitions, whatever was asked for", name));
      }
      boolean fills = direct == null && commits().fillsColumns();
      fit(table).tell(fills ? "null or the table's own values" : "null", warn);
    }
    Scope replaced = table == null || isNew ? Scope.NOTHING : scope;
    String snapshot =
        direct == null
            ? insert(signature, fitted(parts), replaced, codec)
            : direct.commit(replaced, signature);
    if (table != null && table.isInMemory()) {
      warn.accept(
          Message.of(
              "the table %s is in Spark's in-memory catalog, and will not outlive this job; only its files stay. Name a lasting catalog, or use a Hive metastore with %s spark.sql.catalogImplementation=hive",
              name, Setting.CONF));
    }
    return snapshot;
  }

  private @Nullable String insert(
      Signature signature, Dataset<Row> fitted, Scope scope, @Nullable CompressionCodecName codec)
      throws IOException {
    ExistingTable target = Objects.requireNonNull(table);
    SchemaFit fit = fit(target);
    Map<String, String> settings =
        codec == null ? Map.of() : Map.of("spark.sql.parquet.compression.codec", sparkName(codec));
    List<@Nullable String> snapshot = new ArrayList<>();
    var unused =
        explaining(
            () -> {
              TableCommits.Write write =
                  new TableCommits.Write(
                      signature,
                      TableColumns.widen(target, fit, fitted),
                      fit.lacking(),
                      scope,
                      target.condition(scope.around(target.foldedPartitions())),
                      codec);
              target.with(settings, () -> snapshot.add(commits().write(write)));
              return true;
            });
    return snapshot.get(0);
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
