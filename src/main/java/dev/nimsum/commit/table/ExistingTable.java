package dev.nimsum.commit.table;

import com.google.errorprone.annotations.FormatMethod;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Selection;
import dev.nimsum.read.sql.SqlSelection;
import dev.nimsum.read.sql.TableVersion;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * What a catalog says of a table or view. It is asked in SQL, which every release of Spark answers
 * alike.
 *
 * @param name as the user wrote it
 * @param sqlName in full, and quoted
 * @param partitions its columns, or expressions such as {@code days(time)}
 * @param details the last section of {@code DESCRIBE TABLE EXTENDED}
 */
record ExistingTable(
    SparkSession session,
    String name,
    String sqlName,
    List<String> partitions,
    Map<String, String> details) {
  /** These replace all rows in one commit. Others, such as JDBC, empty the table first. */
  private static final Set<String> TRANSACTIONAL = Set.of("iceberg", "delta");

  private static final Set<String> PLAIN_FILES =
      Set.of("parquet", "orc", "avro", "json", "csv", "hive");

  /** The marks of Hive tables whose rows are not simply the files in their folders. */
  private static final Pattern HIVE_EXTENSION =
      Pattern.compile(
          "(?i)\\btransactional=true|\\bstorage_handler=|\\btable_type=|\\.symlink|\\.hudi\\.");

  static Optional<ExistingTable> find(SparkSession session, String name) throws AnalysisException {
    if (!session.catalog().tableExists(name)) {
      return Optional.empty();
    }
    // Or Spark would replace ${...} even in quoted names and values.
    session.conf().set("spark.sql.variable.substitute", false);
    String sqlName = TableVersion.sqlName(session, name);
    Map<String, String> details = new HashMap<>();
    List<Row> lines = session.sql("DESCRIBE TABLE EXTENDED " + sqlName).collectAsList();
    lines.stream()
        .dropWhile(row -> !row.getString(0).equals("# Detailed Table Information"))
        .forEach(row -> details.put(row.getString(0), String.valueOf(row.get(1))));
    List<String> partitions =
        lines.stream()
            .dropWhile(row -> !row.getString(0).matches("# Partition( Information|ing)"))
            .takeWhile(row -> !row.getString(0).isEmpty())
            .filter(row -> !row.getString(0).matches("# .*|Not partitioned"))
            .map(
                row ->
                    row.getString(row.getString(0).matches("Part \\d+") ? 1 : 0)
                        .replaceAll("^`|`$", ""))
            .toList();
    return Optional.of(new ExistingTable(session, name, sqlName, partitions, details));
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

  Path location() throws IOException {
    return path(details.getOrDefault("Location", ""));
  }

  /** Whether the table is no more than the files in its folders, as Spark's own and Hive's are. */
  boolean isPlainFiles() {
    return isInSessionCatalog()
        && PLAIN_FILES.contains(provider())
        && !(provider().equals("hive") && HIVE_EXTENSION.matcher(details.toString()).find());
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
    return ColumnChoices.foldAll(partitions);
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
    if (details.isEmpty() || "VIEW".equals(details.get("Type"))) {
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
    return details.getOrDefault("Provider", "").toLowerCase(Locale.ROOT);
  }
}
