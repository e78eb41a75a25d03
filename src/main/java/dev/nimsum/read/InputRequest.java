package dev.nimsum.read;

import dev.nimsum.position.ColumnChoices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about input files. Whatever is null is found out for each file.
 *
 * @param paths files, folders or globs
 */
public record InputRequest(
    List<String> paths,
    @Nullable Format format,
    @Nullable String delimiter,
    @Nullable String encoding,
    boolean noHeader,
    ColumnChoices choices,
    @Nullable Engine engine) {

  public enum Format {
    PARQUET,
    CSV,
    TSV,
    JSONL
  }
}
