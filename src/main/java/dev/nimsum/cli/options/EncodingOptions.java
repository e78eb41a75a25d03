package dev.nimsum.cli.options;

import dev.nimsum.format.parquet.Encodings;
import picocli.CommandLine.Option;

/** For every job that can write Parquet. */
public final class EncodingOptions {
  @Option(
      names = "--encodings",
      paramLabel = "KIND",
      description =
          "How Parquet is encoded: portable (default), which every reader takes, or compact, which is smaller but not for fastparquet or Impala.")
  public Encodings kind = Encodings.PORTABLE;
}
