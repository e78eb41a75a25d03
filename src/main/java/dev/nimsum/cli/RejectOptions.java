package dev.nimsum.cli;

import dev.nimsum.commit.RejectPolicy;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What becomes of rows that hold no position. */
@Heading("Bad rows")
final class RejectOptions {
  @Option(
      names = "--rejects",
      paramLabel = "PATH",
      description = "Where rejected rows go (default: beside the result).")
  @Nullable String path;

  @Option(
      names = "--max-rejects",
      paramLabel = "N",
      description = "Exit with 3 if more rows than this are rejected (default: 0).")
  long most;

  @Option(names = "--fail-fast", description = "Stop at the first bad row, with exit 2.")
  boolean failFast;

  RejectPolicy policy() {
    return new RejectPolicy(path, most, failFast);
  }

  void check() {
    Options.checkRange("--max-rejects", most, 0, Long.MAX_VALUE);
  }
}
