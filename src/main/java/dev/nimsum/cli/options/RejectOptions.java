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
      description = "Where rejected rows go (default: beside the result).")
  @Nullable String path;

  @Option(
      names = "--max-rejects",
      paramLabel = "N",
      description = "Exit with 3 if more than N rows, or N%%, are rejected (default: 0).")
  public String most = "0";

  @Option(names = "--fail-fast", description = "Stop at the first bad row, with exit 2.")
  boolean failFast;

  public RejectPolicy policy() {
    return new RejectPolicy(path, RejectLimit.parse(most), failFast);
  }

  public void check() {
    var unused = policy();
  }
}
