package dev.nimsum.cli.options;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.format.parquet.encoding.Encodings;
import picocli.CommandLine.Option;

/** For every job that can write Parquet. */
@Heading("Output")
public final class EncodingOptions {
  @Option(
      names = "--encodings",
      paramLabel = "KIND",
      description =
          "portable (default): Parquet that every reader takes. compact: smaller, with deltas,"
              + " but not for fastparquet or Impala.")
  public Encodings kind = Encodings.PORTABLE;
}
