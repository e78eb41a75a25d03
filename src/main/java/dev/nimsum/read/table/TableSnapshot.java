package dev.nimsum.read.table;

import dev.nimsum.format.parquet.read.ParquetFile;
import dev.nimsum.read.Selection;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One state of a table whose rows are those of some Parquet files. Each method throws {@link
 * NeedsSql} where that is not so. Values are as Spark SQL holds them.
 */
interface TableSnapshot {
  /**
   * Which state it is.
   *
   * @param snapshot as the table's users know it; null before its first rows
   * @param version as histories store it
   */
  record State(@Nullable String snapshot, String version) {}

  /**
   * A file of rows.
   *
   * @param partition by their places, the columns that have one value in all its rows
   */
  record DataFile(
      Path path, long length, FileOpener opener, Map<Integer, @Nullable Object> partition) {}

  /**
   * How a column, or a part of one, is found in a file.
   *
   * @param isStoredAs tests the name and id of a stored field
   * @param ifMissing its value in a file that lacks it
   * @param parts the fields of a struct, the element of a list, or the key and value of a map
   */
  record Field(
      BiPredicate<String, @Nullable Integer> isStoredAs,
      Supplier<@Nullable Object> ifMissing,
      List<Field> parts) {}

  State state();

  /** The files that may have selected rows, in an order that does not depend on chance. */
  List<DataFile> files(Selection selection) throws IOException;

  /** The table's columns, for files that have the schema, ids and calendar of this one. */
  List<Field> fields(ParquetFile file);

  /** The settings with which its files are opened. */
  Configuration hadoop();
}
