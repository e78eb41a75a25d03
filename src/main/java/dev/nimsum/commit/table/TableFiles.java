package dev.nimsum.commit.table;

import static dev.nimsum.commit.table.ExistingTable.quoted;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.input_file_name;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.xxhash64;

import dev.nimsum.write.WriteMode;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Changes the rows of a table of plain files. Spark's {@code INSERT OVERWRITE} deletes such a
 * table's files before it writes, so here Spark adds the new rows, and the old files go only once
 * those have been read back.
 */
final class TableFiles {
  /**
   * A file in which Spark finds rows of the table.
   *
   * @param partition as SQL names it; empty in a table that has none
   * @param checksum the sum of the hashes of its rows
   */
  private record DataFile(Path path, String partition, BigDecimal checksum) {}

  private final ExistingTable table;
  private final List<String> partitionColumns;
  private final WriteMode mode;

  /** True of at least all rows in the partitions that may change. */
  private Column affected = lit(true);

  private TableFiles(ExistingTable table, WriteMode mode) {
    this.table = table;
    this.mode = mode;
    partitionColumns = table.partitions();
  }

  /** The rows have the table's columns, in its order. */
  static void write(ExistingTable table, Dataset<Row> rows, WriteMode mode) throws IOException {
    table.session().conf().set("hive.exec.dynamic.partition.mode", "nonstrict");
    table.session().conf().set("spark.sql.legacy.allowHashOnMapType", true);
    new TableFiles(table, mode).write(rows);
  }

  private void write(Dataset<Row> rows) throws IOException {
    for (String name : mode.adds() ? partitionColumns : List.<String>of()) {
      Column column = col(quoted(name));
      Object[] values =
          rows.select(column).distinct().collectAsList().stream().map(row -> row.get(0)).toArray();
      // An empty text comes back as null.
      affected = affected.and(column.isin(values).or(column.isNull()));
    }
    BigDecimal expected = rows.agg(checksum(rows)).first().getDecimal(0);
    // The folder may hold partitions that the catalog learns of only as rows are added to them.
    Set<Path> earlier = filesInFolder();
    scan().forEach(file -> earlier.add(file.path()));

    rows.write().insertInto(table.sqlName());

    List<DataFile> old = new ArrayList<>();
    List<DataFile> added = new ArrayList<>();
    boolean intact;
    try {
      scan().forEach(file -> (earlier.contains(file.path()) ? old : added).add(file));
      BigDecimal found =
          added.stream().map(DataFile::checksum).reduce(BigDecimal.ZERO, BigDecimal::add);
      intact = found.compareTo(expected) == 0;
      Set<String> written =
          added.stream().map(DataFile::partition).collect(toCollection(HashSet::new));
      if (!intact) {
        delete(added, old);
      } else if (mode != WriteMode.APPEND) {
        delete(
            old.stream()
                .filter(file -> !mode.adds() || written.contains(file.partition()))
                .toList(),
            added);
      }
    } catch (Exception e) {
      // Not as the cause, which would be shown in place of this.
      IOException failure =
          new IOException(
              "the table %s may now hold old rows beside new ones, so %s. %s"
                  .formatted(
                      table.name(),
                      mode == WriteMode.APPEND
                          ? "look at it before you run the job again"
                          : "run the job again",
                      e));
      failure.addSuppressed(e);
      throw failure;
    }
    if (!intact) {
      throw table.refusal(
          "it does not give the new rows back as they are, as when a text format meets a line end"
              + " or a partition column an empty text. Name a new table");
    }
  }

  /** Deletes files, and drops the partitions that they leave empty. */
  private void delete(List<DataFile> files, List<DataFile> kept) throws IOException {
    for (DataFile file : files) {
      if (!table.fileSystem(file.path()).delete(file.path(), false)) {
        throw new IOException("cannot delete " + file.path());
      }
    }
    table.session().catalog().refreshTable(table.sqlName());
    Set<String> empty = files.stream().map(DataFile::partition).collect(toCollection(HashSet::new));
    kept.forEach(file -> empty.remove(file.partition()));
    empty.remove("");
    if (!empty.isEmpty() && "Catalog".equals(table.details().get("Partition Provider"))) {
      table.alter("DROP IF EXISTS PARTITION (" + String.join("), PARTITION (", empty) + ")");
    }
  }

  private List<DataFile> scan() throws IOException {
    Dataset<Row> rows = table.rows().where(affected);
    Column[] values =
        partitionColumns.stream()
            .map(name -> col(quoted(name)).cast("string"))
            .toArray(Column[]::new);
    List<DataFile> files = new ArrayList<>();
    for (Row file :
        rows.groupBy(input_file_name(), array(values)).agg(checksum(rows)).collectAsList()) {
      files.add(
          new DataFile(
              table.path(file.getString(0)), partition(file.getList(1)), file.getDecimal(2)));
    }
    return files;
  }

  private static Column checksum(Dataset<Row> rows) {
    // Spark's hash passes over nulls, so that alone it would miss a value in the wrong column.
    Column[] cells =
        Stream.of(rows.columns())
            .map(name -> col(quoted(name)))
            .flatMap(cell -> Stream.of(cell, cell.isNull()))
            .toArray(Column[]::new);
    return sum(xxhash64(cells).cast("decimal(38, 0)"));
  }

  private String partition(List<@Nullable String> values) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> quoted(partitionColumns.get(i)) + " = " + literal(values.get(i)))
        .collect(joining(", "));
  }

  private static String literal(@Nullable String text) {
    return text == null ? "null" : "'" + text.replaceAll("['\\\\]", "\\\\$0") + "'";
  }

  private Set<Path> filesInFolder() throws IOException {
    Set<Path> paths = new HashSet<>();
    FileSystem system = table.fileSystem(table.location());
    if (system.exists(table.location())) {
      RemoteIterator<LocatedFileStatus> files = system.listFiles(table.location(), true);
      while (files.hasNext()) {
        paths.add(files.next().getPath());
      }
    }
    return paths;
  }
}
