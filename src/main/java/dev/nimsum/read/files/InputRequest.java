package dev.nimsum.read.files;

import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.format.InputFormat;
import dev.nimsum.read.Engine;
import dev.nimsum.read.RowFilter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about input files. Whatever is null is found out for each file.
 *
 * @param paths files, folders or globs
 */
public record InputRequest(
    List<String> paths,
    @Nullable InputFormat format,
    @Nullable String delimiter,
    @Nullable String encoding,
    boolean noHeader,
    ExpectedColumns expected,
    Engine engine,
    RowFilter filter,
    @Nullable JudgeFiles judge) {
  /** Asks for all rows, and leaves all else to be found out. */
  public InputRequest(List<String> paths, ExpectedColumns expected) {
    this(paths, null, null, null, false, expected, Engine.AUTO, RowFilter.ALL, null);
  }
}
