package dev.nimsum.commit.table;

import com.google.errorprone.annotations.FormatMethod;
import dev.nimsum.commit.delta.DeltaLibrary;
import dev.nimsum.commit.direct.TableLibrary;
import dev.nimsum.commit.iceberg.IcebergLibrary;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Selection;
import dev.nimsum.read.sql.SqlSelection;
import dev.nimsum.read.sql.TableVersion;
import dev.nimsum.read.table.Catalogs;
import dev.nimsum.read.table.NeedsSql;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * What a catalog says of a table or view.
 *
 * @param name as the user wrote it
 * @param sqlName in full, and quoted
 * @param listed null for a view
 */
record ExistingTable(SparkSession session, String name, String sqlName, @Nullable Table listed) {
  /** These replace all rows in one commit. Others, such as JDBC, empty the table first. */
  private static final Set<String> TRANSACTIONAL = Set.of("iceberg", "delta");

  private static final Set<String> PLAIN_FILES =
      Set.of("parquet", "orc", "avro", "json", "csv", "hive");

  /** The formats of Hive tables whose rows are not simply the files in their folders. */
  private static final Pattern INDIRECT_FORMAT = Pattern.compile("(?i)\\.symlink|\\.hudi\\.");

  /** A step that needs Iceberg's or Delta's classes. */
  interface Question<T> {
    @Nullable T answer(TableLibrary library) throws IOException;
  }

  static Optional<ExistingTable> find(SparkSession session, String name)
      throws IOException, AnalysisException {
    // Or Spark would replace ${...} even in quoted names and values.
    session.conf().set("spark.sql.variable.substitute", false);
    LakeName lake = LakeName.of(session, name);
    Path delta = lake == null ? null : lake.deltaPath();
    if (delta != null && !hasDeltaLog(session, delta)) {
      return Optional.empty();
    }
    // These need no analyzer, which is slow to start.
    if (lake != null && (delta != null || lake.isOnlyIceberg())) {
      try {
        Table listed = lake.full().catalog().loadTable(lake.full().identifier());
        return Optional.of(new ExistingTable(session, name, lake.full().sql(), listed));
      } catch (NoSuchTableException e) {
        return Optional.empty();
      }
    }
    if (!session.catalog().tableExists(name)) {
      return Optional.empty();
    }
    var entry = session.catalog().getTable(name);
    Table listed = null;
    if (!entry.isTemporary() && !"VIEW".equals(entry.tableType())) {
      TableCatalog catalog = (TableCatalog) new Catalogs(session).named(entry.catalog());
      listed = catalog.loadTable(Identifier.of(entry.namespace(), entry.name()));
    }
    return Optional.of(new ExistingTable(session, name, TableVersion.sqlName(entry), listed));
  }

  /** Delta's catalog takes any folder that is not empty for a table. */
  private static boolean hasDeltaLog(SparkSession session, Path table) throws IOException {
    FileSystem files = table.getFileSystem(session.sparkContext().hadoopConfiguration());
    return new StoredPath(files, table)
        .child("_delta_log").list().stream().anyMatch(file -> file.name().matches("\\d{20}\\..*"));
  }

  /**
   * @throws NeedsSql unless it is a table whose library nimsum knows
   * @throws LinkageError if nimsum's class loader does not have that library
   */
  TableLibrary library() {
    if (listed != null && provider().equals("iceberg")) {
      return IcebergLibrary.of(session, catalog().replace("`", ""), listed);
    } else if (listed != null && provider().equals("delta")) {
      return DeltaLibrary.of(session, listed);
    }
    throw new NeedsSql("the output table is not Iceberg or Delta");
  }

  /** Empty if only a query can tell. */
  <T> Optional<T> ask(Question<T> question) throws IOException {
    try {
      return Optional.ofNullable(question.answer(library()));
    } catch (NeedsSql | LinkageError e) {
      return Optional.empty();
    }
  }

  boolean isEmpty() throws IOException {
    return ask(TableLibrary::isEmpty).orElseGet(() -> rows().isEmpty());
  }

  /** Those that it had when it was found. */
  @SuppressWarnings("deprecation") // Only this form is in every Spark.
  StructType columns() {
    return listed != null && TRANSACTIONAL.contains(provider()) ? listed.schema() : rows().schema();
  }

  /** Its columns, or expressions such as {@code days(time)}. */
  List<String> partitions() {
    List<String> partitions = new ArrayList<>();
    for (Transform transform : listed == null ? new Transform[0] : listed.partitioning()) {
      if (transform.name().equals("identity")) {
        partitions.add(String.join(".", transform.references()[0].fieldNames()));
      } else if (!(listed instanceof V1Table) && !transform.name().equals("cluster_by")) {
        // Spark's buckets and Delta's clusters only arrange the rows within a partition.
        partitions.add(transform.describe());
      }
    }
    return partitions;
  }

  /** Whether the catalog lists its partitions, which a table may also leave to its folders. */
  boolean hasListedPartitions() {
    return listed instanceof V1Table plain && plain.v1Table().tracksPartitionsInCatalog();
  }

  /** Spark names files and folders now as URIs and now as they are, so the disk has to decide. */
  Path path(String text) throws IOException {
    Path plain = new Path(text);
    try {
      return !text.contains("%") || fileSystem(plain).exists(plain)
          ? plain
          : new Path(new URI(text));
    } catch (URISyntaxException notEncoded) {
      return plain;
    }
  }

  FileSystem fileSystem(Path path) throws IOException {
    return path.getFileSystem(session.sparkContext().hadoopConfiguration());
  }

  StoredPath stored(Path path) throws IOException {
    return new StoredPath(fileSystem(path), path);
  }

  Dataset<Row> rows() {
    return session.table(sqlName);
  }

  void alter(String change) {
    session.sql("ALTER TABLE " + sqlName + " " + change);
  }

  boolean hasLocation() {
    return !property(TableCatalog.PROP_LOCATION).isEmpty();
  }

  Path location() throws IOException {
    return listed instanceof V1Table plain
        ? new Path(plain.v1Table().location())
        : path(property(TableCatalog.PROP_LOCATION));
  }

  /** Whether the table is no more than the files in its folders, as Spark's own and Hive's are. */
  boolean isPlainFiles() {
    return isInSessionCatalog()
        && PLAIN_FILES.contains(provider())
        && !(provider().equals("hive") && isHiveExtension());
  }

  private boolean isHiveExtension() {
    return property("transactional").equalsIgnoreCase("true")
        || !property("storage_handler").isEmpty()
        || !property("table_type").isEmpty()
        || (listed instanceof V1Table plain && isIndirect(plain.v1Table().storage()));
  }

  private static boolean isIndirect(CatalogStorageFormat storage) {
    return Stream.of(storage.inputFormat(), storage.outputFormat(), storage.serde())
        .anyMatch(type -> type.isDefined() && INDIRECT_FORMAT.matcher(type.get()).find());
  }

  /** Iceberg keeps its own list of tables, and a table that is named by its path needs none. */
  boolean isInMemory() {
    return isInSessionCatalog()
        && !provider().equals("iceberg")
        && !sqlName.contains("/")
        && session.conf().get("spark.sql.catalogImplementation").equals("in-memory");
  }

  /** Quoted. */
  String catalog() {
    return sqlName.substring(0, sqlName.indexOf("`.`") + 1);
  }

  List<String> foldedPartitions() {
    return ColumnChoices.foldAll(partitions());
  }

  /**
   * True of the selected rows. Conditions on what is no column, as on a transform, are left out.
   */
  Column condition(Selection selection) {
    return SqlSelection.condition(rows().schema(), selection);
  }

  /** The {@code notes} and {@code isNew} are those of {@link PlainCommits}. */
  TableCommits commits(StoredPath notes, boolean isNew) {
    return switch (provider()) {
      case "iceberg" -> new IcebergCommits(this);
      case "delta" -> new DeltaCommits(this);
      default -> new PlainCommits(this, notes, isNew);
    };
  }

  interface Step {
    void run() throws IOException, AnalysisException;
  }

  /** Takes a step under these settings, which an insert has no options for. */
  void with(Map<String, String> settings, Step step) throws IOException, AnalysisException {
    Map<String, @Nullable String> before = new HashMap<>();
    settings.keySet().forEach(key -> before.put(key, session.conf().get(key, null)));
    settings.forEach(session.conf()::set);
    try {
      step.run();
    } finally {
      before.forEach(
          (key, value) -> {
            if (value == null) {
              session.conf().unset(key);
            } else {
              session.conf().set(key, value);
            }
          });
    }
  }

  void checkWritable() {
    if (listed == null) {
      throw refusal("it is a view. Name a table");
    }
    if (!isPlainFiles() && !TRANSACTIONAL.contains(provider())) {
      throw refusal(
          "a failed write could lose its old rows, since it is not Iceberg, Delta or plain files. Name a new table");
    }
  }

  /** A table with a history keeps its old files, but one of plain files does not. */
  void checkKeeps(Collection<Path> inputs) throws IOException {
    if (!isPlainFiles()) {
      return;
    }
    String folder = Locations.real(location()).toUri().getPath() + "/";
    for (Path input : inputs) {
      if ((Locations.real(input).toUri().getPath() + "/").startsWith(folder)) {
        throw refusal(
            "that would delete the input %s. Name another table", Locations.display(input));
      }
    }
  }

  /** The arguments are those of {@link Message#of}. */
  @FormatMethod
  UsageException refusal(String format, @Nullable Object... arguments) {
    return Refusal.BAD_OUTPUT.because(
        "cannot write the rows of %s: %s", name, Message.of(format, arguments));
  }

  private boolean isInSessionCatalog() {
    return sqlName.startsWith("`spark_catalog`.");
  }

  private String provider() {
    return property(TableCatalog.PROP_PROVIDER).toLowerCase(Locale.ROOT);
  }

  /** Empty if it has none. Hive takes a key in any letter case. */
  private String property(String key) {
    return listed == null
        ? ""
        : new CaseInsensitiveStringMap(listed.properties()).getOrDefault(key, "");
  }
}
