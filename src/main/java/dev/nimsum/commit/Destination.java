package dev.nimsum.commit;

import dev.nimsum.error.UsageException;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Where a job's result goes.
 *
 * @param path the folder or file; for the other kinds, an unused name in the scratch folder
 */
public record Destination(Kind kind, Path path, Configuration configuration) {
  /** The Hadoop setting that names a folder, seen by all executors, for results with no path. */
  public static final String SCRATCH_SETTING = "nimsum.scratch";

  private static final List<String> FILE_ENDINGS = List.of("csv", "jsonl", "parquet");

  /** The forms that a result can take. */
  public enum Kind {
    FOLDER,
    FILE,
    STANDARD_OUTPUT,
    /** Parts that the job reads back itself, and that are deleted afterwards. */
    SCRATCH
  }

  /** Reads {@code --output}: {@code -}, one file if it has a known ending, or else a folder. */
  public static Destination parse(String text, Configuration configuration) {
    if (text.equals("-")) {
      return new Destination(Kind.STANDARD_OUTPUT, scratchPath(configuration), configuration);
    }
    Kind kind = FILE_ENDINGS.contains(endingOf(text)) ? Kind.FILE : Kind.FOLDER;
    return new Destination(kind, Locations.parse(text, configuration), configuration);
  }

  /** Reads the {@code --output} of a job that always writes a folder. */
  public static Destination folder(String text, Configuration configuration) {
    if (text.equals("-")) {
      throw new UsageException("--output - cannot hold this job's several files; name a folder");
    }
    return new Destination(Kind.FOLDER, Locations.parse(text, configuration), configuration);
  }

  public static Destination scratch(Configuration configuration) {
    return new Destination(Kind.SCRATCH, scratchPath(configuration), configuration);
  }

  /** Whether the parts must be {@linkplain StagedOutput#merge merged} into one stream. */
  public boolean isSingleStream() {
    return kind == Kind.FILE || kind == Kind.STANDARD_OUTPUT;
  }

  /** For a single stream, its format: {@code csv}, {@code jsonl} or {@code parquet}. */
  public String ending() {
    return kind == Kind.STANDARD_OUTPUT ? "csv" : endingOf(path.getName());
  }

  @Override
  public String toString() {
    return kind == Kind.STANDARD_OUTPUT ? "standard output" : Locations.display(path);
  }

  private static String endingOf(String text) {
    int dot = text.lastIndexOf('.');
    return dot < 0 ? "" : text.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  private static Path scratchPath(Configuration configuration) {
    String folder = configuration.get(SCRATCH_SETTING);
    if (folder == null) {
      try {
        Path home = FileSystem.get(configuration).getHomeDirectory();
        folder = Locations.isLocal(home) ? System.getProperty("java.io.tmpdir") : home.toString();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return Locations.child(Locations.parse(folder, configuration), UUID.randomUUID().toString());
  }
}
