package dev.nimsum.cli.options;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.commit.RejectPolicy;
import dev.nimsum.commit.rejects.RejectLimit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What becomes of rows that hold no position. */
@Heading("Bad rows")
public final class RejectOptions {
  @Option(
      names = "--rejects",
      paramLabel = "PATH",
      description =
          "Where to write the rows that were rejected as bad, with their reasons (default: beside the result).")
  @Nullable String path;

  @Option(
      names = "--max-rejects",
      paramLabel = "N",
      description =
          "Bad rows to allow, as 10 or 1%% (default: 0). With more, the result is still written, and the exit code is 3.")
  public String most = "0";

  @Option(names = "--fail-fast", description = "Stop at the first bad row, with exit code 2.")
  boolean failFast;

  public RejectPolicy policy() {
    return new RejectPolicy(path, RejectLimit.parse(most), failFast);
  }

  public void check() {
    var unused = policy();
  }
}
