package dev.nimsum.commit.table;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.input_file_name;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.xxhash64;

import dev.nimsum.batch.Json;
import dev.nimsum.commit.direct.LogEntry;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.read.sql.SqlSelection;
import dev.nimsum.storage.DiskSync;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Changes the rows of a table of plain files, which has no commit of its own. Spark adds the new
 * rows in files with the run's tag. Once those have been read back, a note lists the files that
 * they replace. That note is the commit: with it the old files are deleted, and without it the new
 * ones.
 *
 * @param notes the folder for that note
 * @param isNew whether this run has made the table
 */
record PlainCommits(ExistingTable table, StoredPath notes, boolean isNew) implements TableCommits {
  private static final String NOTE = ".replaced";

  /**
   * A file in which Spark finds rows of the table.
   *
   * @param url as Spark names it
   * @param partition the values of its columns, as text
   * @param checksum the sum of the hashes of its rows, if that was asked for
   */
  private record DataFile(
      String url, Path path, List<@Nullable String> partition, BigDecimal checksum) {}

  @Override
  public @Nullable String write(Write write) throws IOException, AnalysisException {
    Map<String, String> settings = new HashMap<>(TaggedFiles.settings(write.signature().run()));
    settings.put("hive.exec.dynamic.partition.mode", "nonstrict");
    settings.put("spark.sql.legacy.allowHashOnMapType", "true");
    table.with(settings, () -> insert(write));
    var unused = hasCommitted(write.signature().run());
    return null;
  }

  private void insert(Write write) throws IOException {
    Scope scope = write.scope();
    boolean cutsFiles = !table.foldedPartitions().containsAll(scope.cut().columns());
    List<DataFile> old = scope.isNothing() ? List.of() : filesWith(write.replaced());
    // Another writer's files stay if they are newer than this. The folder may hold partitions that
    // the catalog learns of only as rows are added to them.
    Set<Path> earlier = scope.isNothing() || cutsFiles ? new HashSet<>() : filesInFolder();
    old.forEach(file -> earlier.add(file.path()));
    Dataset<Row> rows = write.rows();
    if (cutsFiles) {
      Column inOld = input_file_name().isin(old.stream().map(DataFile::url).toArray());
      rows =
          rows.union(table.rows().where(not(coalesce(write.replaced(), lit(false)))).where(inOld));
    }
    List<DataFile> added = add(rows, write.signature().run());
    Set<List<@Nullable String>> renewed =
        added.stream().map(DataFile::partition).collect(Collectors.toSet());
    List<DataFile> obsolete =
        (scope.isNothing() || cutsFiles ? old : filesWith(write.replaced()))
            .stream()
                .filter(file -> earlier.contains(file.path()))
                .filter(file -> scope.partitions() == null || renewed.contains(file.partition()))
                .toList();
    StoredPath draft = notes.child(write.signature().run() + ".draft" + NOTE);
    draft.write(
        Json.MAPPER.writeValueAsBytes(
            obsolete.stream().map(file -> file.path().toString()).toList()));
    Set<StoredPath> fresh = new HashSet<>(List.of(draft));
    for (DataFile file : obsolete.isEmpty() ? List.<DataFile>of() : added) {
      fresh.addAll(List.of(table.stored(file.path()), table.stored(file.path().getParent())));
    }
    DiskSync.force(List.copyOf(fresh));
    draft.moveTo(notes.child(write.signature().run() + NOTE));
    DiskSync.force(List.of(notes));
    delete(obsolete);
  }

  /**
   * Returns the new files, if they give the rows back. A table that the run has made is not asked.
   */
  private List<DataFile> add(Dataset<Row> rows, String run) throws IOException {
    Column affected = isNew ? lit(false) : affectedBy(rows);
    BigDecimal expected = isNew ? BigDecimal.ZERO : rows.agg(checksum(rows)).first().getDecimal(0);
    rows.write().insertInto(table.sqlName());
    List<DataFile> added =
        scan(affected, checksum(rows)).stream().filter(file -> isOf(run, file.path())).toList();
    BigDecimal found =
        added.stream().map(DataFile::checksum).reduce(BigDecimal.ZERO, BigDecimal::add);
    if (found.compareTo(expected) != 0) {
      delete(added);
      throw table.refusal(
          "it does not give the new rows back as they are, as when a text format meets a line end or a partition column an empty text. Name a new table");
    }
    return added;
  }

  /** True of at least the rows in the partitions that these rows go to. */
  private Column affectedBy(Dataset<Row> rows) {
    Column affected = lit(true);
    for (String name : table.partitions()) {
      Column column = col(SqlSelection.quoted(name));
      Object[] values =
          rows.select(column).distinct().collectAsList().stream().map(row -> row.get(0)).toArray();
      // An empty text comes back as null.
      affected = affected.and(column.isin(values).or(column.isNull()));
    }
    return affected;
  }

  @Override
  public List<LogEntry> log() {
    return List.of();
  }

  @Override
  public boolean hasCommitted(String run) throws IOException {
    StoredPath note = notes.child(run + NOTE);
    boolean committed = note.exists();
    List<Path> obsolete = new ArrayList<>();
    if (committed) {
      Json.MAPPER.readTree(note.read()).forEach(file -> obsolete.add(new Path(file.asText())));
    } else {
      Set<Path> all = filesInFolder();
      table.session().catalog().refreshTable(table.sqlName());
      for (String url : table.rows().inputFiles()) {
        all.add(table.path(url));
      }
      all.stream().filter(file -> isOf(run, file)).forEach(obsolete::add);
    }
    for (Path file : obsolete) {
      table.stored(file).delete();
    }
    TaggedFiles.clearUp(run, table.stored(table.location()));
    table.session().catalog().refreshTable(table.sqlName());
    return committed;
  }

  @Override
  public void tidy() throws IOException {
    for (StoredPath note : notes.list()) {
      if (note.name().endsWith(NOTE)) {
        note.delete();
      }
    }
  }

  private static boolean isOf(String run, Path file) {
    return file.getName().contains(run);
  }

  /** Deletes files, and drops the partitions that had no others. */
  private void delete(List<DataFile> files) throws IOException {
    Map<List<@Nullable String>, Path> emptied = new HashMap<>();
    for (DataFile file : files) {
      table.stored(file.path()).delete();
      emptied.put(file.partition(), file.path().getParent());
    }
    List<String> specs = new ArrayList<>();
    for (Map.Entry<List<@Nullable String>, Path> partition : emptied.entrySet()) {
      // Dropping deletes its folder, to which another writer may just have added.
      StoredPath folder = table.stored(partition.getValue());
      if (!partition.getKey().isEmpty()
          && folder.list().stream().allMatch(entry -> entry.name().matches("[._].*"))) {
        specs.add(spec(partition.getKey()));
      }
    }
    table.session().catalog().refreshTable(table.sqlName());
    if (!specs.isEmpty() && table.hasListedPartitions()) {
      table.alter("DROP IF EXISTS PARTITION (" + String.join("), PARTITION (", specs) + ")");
    }
  }

  /** Without a checksum, which would take reading every column. */
  private List<DataFile> filesWith(Column condition) throws IOException {
    return scan(condition, max(lit(BigDecimal.ZERO)));
  }

  private List<DataFile> scan(Column condition, Column checksum) throws IOException {
    Dataset<Row> rows = table.rows().where(condition);
    Column[] values =
        table.partitions().stream()
            .map(name -> col(SqlSelection.quoted(name)).cast("string"))
            .toArray(Column[]::new);
    List<DataFile> files = new ArrayList<>();
    for (Row file : rows.groupBy(input_file_name(), array(values)).agg(checksum).collectAsList()) {
      files.add(
          new DataFile(
              file.getString(0),
              table.path(file.getString(0)),
              new ArrayList<>(file.getList(1)),
              file.getDecimal(2)));
    }
    return files;
  }

  private static Column checksum(Dataset<Row> rows) {
    // Spark's hash passes over nulls, so that alone it would miss a value in the wrong column.
    Column[] cells =
        Stream.of(rows.columns())
            .map(name -> col(SqlSelection.quoted(name)))
            .flatMap(cell -> Stream.of(cell, cell.isNull()))
            .toArray(Column[]::new);
    return sum(xxhash64(cells).cast("decimal(38, 0)"));
  }

  private String spec(List<@Nullable String> values) {
    return IntStream.range(0, values.size())
        .mapToObj(
            i -> SqlSelection.quoted(table.partitions().get(i)) + " = " + literal(values.get(i)))
        .collect(joining(", "));
  }

  private static String literal(@Nullable String text) {
    return text == null ? "null" : "'" + text.replaceAll("['\\\\]", "\\\\$0") + "'";
  }

  private Set<Path> filesInFolder() throws IOException {
    return table.stored(table.location()).files().stream()
        .map(StoredPath::path)
        .collect(Collectors.toCollection(HashSet::new));
  }
}
