package dev.nimsum.read.sql;

import dev.nimsum.error.UsageException;
import dev.nimsum.read.Input;
import dev.nimsum.read.Source;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A catalog table. */
public final class TableSource implements Source {
  private final Input input;
  private final List<Path> files;

  public TableSource(String name) {
    SparkSession session = SparkSession.builder().getOrCreate();
    SqlInput.readRowByRow(session);
    try {
      Dataset<Row> rows = session.table(name);
      input = SqlInput.rows(rows, "table " + name);
      files = Arrays.stream(rows.inputFiles()).map(TableSource::path).toList();
    } catch (Exception e) {
      if (e instanceof AnalysisException analysis) {
        throw new UsageException("--input-table " + name + ": " + SqlInput.firstLine(analysis), e);
      }
      throw e;
    }
  }

  /** Spark escapes these names, but not every table format does. */
  private static Path path(String url) {
    try {
      return new Path(new URI(url));
    } catch (URISyntaxException unescaped) {
      return new Path(url);
    }
  }

  /** Its files, if Spark knows them: a format that reads snapshots need not tell. */
  @Override
  public List<Path> paths() {
    return files;
  }

  @Override
  public Input open() {
    return input;
  }
}
