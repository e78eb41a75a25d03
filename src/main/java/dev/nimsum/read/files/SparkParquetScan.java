package dev.nimsum.read.files;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;
import dev.nimsum.read.Input;
import dev.nimsum.read.sql.SqlInput;
import dev.nimsum.read.sql.SqlValueWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Reads Parquet files with Spark SQL instead of nimsum's own decoders. */
final class SparkParquetScan {
  /** Spark cuts no file into pieces smaller than its cost of opening one. */
  static final long NEVER_SPLIT = 4 << 20;

  private SparkParquetScan() {}

  /** Reads files of one schema and one folder, or returns null if Spark SQL cannot. */
  static @Nullable Input read(List<PlannedFile> files, String why) {
    if (files.stream().anyMatch(file -> isHiddenFromSpark(file.file().status().getPath()))) {
      return null;
    }
    InputFile first = files.get(0).file();
    SparkSession session = SparkSession.builder().getOrCreate().newSession();
    session.conf().set("spark.sql.caseSensitive", true);
    try {
      Dataset<Row> data =
          SqlInput.readParquet(
              session, files.stream().map(file -> file.file().status().getPath()).toList());
      List<Column> columns = new ArrayList<>(List.of(data.col("*")));
      Schema stored = Objects.requireNonNull(files.get(0).footer()).schema();
      for (FolderColumn folder : FolderColumn.notIn(stored, first)) {
        columns.add(functions.lit(folder.value()).cast(DataTypes.StringType).as(folder.name()));
      }
      Column metadata = data.metadataColumn("_metadata");
      columns.addAll(List.of(metadata.getField("file_path"), metadata.getField("row_index")));
      Dataset<Row> rows = data.select(columns.toArray(new Column[0]));
      StructField[] fields = Arrays.copyOf(rows.schema().fields(), rows.schema().length() - 2);
      Schema read = SqlValueWriter.schema(fields);
      if (!files.stream().allMatch(file -> file.notes().holdFor(stored, read))) {
        return null;
      }
      Input input =
          SqlInput.toInput(
              rows,
              fields,
              null,
              first.name(),
              files.stream().map(PlannedFile::notes).toList(),
              why);
      String place = first.name() + (files.size() == 1 ? "" : " or a file after it");
      return new Input(
          input.schemas(),
          input.batches().mapPartitions(batches -> new NamingDamage(batches, place)),
          input.notes(),
          why);
    } catch (Exception e) {
      // Spark refuses some of Parquet's types, such as times of day and nanoseconds.
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof AnalysisException || cause instanceof UsageException) {
          return null;
        }
      }
      throw e;
    }
  }

  /** Spark passes over such files without a word, even when they are named outright. */
  private static boolean isHiddenFromSpark(Path file) {
    return file.getName().matches("[._].*|.*\\._COPYING_");
  }

  /** Turns Spark SQL's failure on a damaged Parquet page into a message that names the place. */
  private record NamingDamage(Iterator<Batch> batches, String place) implements Iterator<Batch> {
    @Override
    public boolean hasNext() {
      return naming(batches::hasNext);
    }

    @Override
    public Batch next() {
      return naming(batches::next);
    }

    private <T> T naming(Supplier<T> read) {
      try {
        return read.get();
      } catch (Exception e) { // Scala throws checked exceptions without declaring them.
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
          if (cause instanceof ParquetDecodingException
              || cause.getClass().getSimpleName().equals("TProtocolException")) {
            throw Refusal.BAD_INPUT
                .because("%s is damaged Parquet. Copy or write the file again", place)
                .causedBy(e);
          }
        }
        throw e;
      }
    }
  }
}
