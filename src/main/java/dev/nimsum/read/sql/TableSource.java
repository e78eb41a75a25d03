package dev.nimsum.read.sql;

import dev.nimsum.read.Input;
import dev.nimsum.read.Source;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** A catalog table. */
public final class TableSource implements Source {
  private final Input input;
  private final List<Path> files;

  public TableSource(String name) {
    input = SqlInput.table(name);
    String[] urls = SparkSession.builder().getOrCreate().table(name).inputFiles();
    files = Arrays.stream(urls).map(TableSource::path).toList();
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
