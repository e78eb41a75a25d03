package dev.nimsum.cli;

import dev.nimsum.error.UsageException;
import dev.nimsum.position.Piles;
import dev.nimsum.sample.Range;
import dev.nimsum.sample.SampleRequest;
import dev.nimsum.sample.SplitShares;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which positions to make up. Each command has its own {@code --variant}. */
final class GenerateOptions {
  private static final long DEFAULT_ROWS = 1000;
  private static final long MOST_ROWS = 1_000_000_000_000L;
  private static final long MOST_DISTINCT_ROWS = 100_000_000;

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "How many positions to generate (default: 1000).")
  @Nullable Long rows;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "The same seed gives the same rows (default: 0).")
  @Nullable Long seed;

  @Option(
      names = "--piles",
      paramLabel = "MIN..MAX",
      description = "Piles in a position (default: 1..10).")
  @Nullable String piles;

  @Option(
      names = "--size",
      paramLabel = "MIN..MAX",
      description = "Stones in a pile (default: 0..1000).")
  @Nullable String size;

  @Option(names = "--exhaustive", description = "List every position in range.")
  boolean exhaustive;

  @Option(
      names = "--losing-share",
      paramLabel = "SHARE",
      description = "The share of positions that second wins, from 0 to 1 (default: as they fall).")
  @Nullable Double losingShare;

  @Option(
      names = "--edge-cases",
      description = "Make a quarter of the rows cases that break solvers.")
  boolean edgeCases;

  @Option(names = "--distinct", description = "Give no two equivalent positions.")
  boolean distinct;

  @Option(
      names = "--split",
      paramLabel = "NAME=SHARE,...",
      description = "Add a column split that never separates equivalent positions.")
  @Nullable String split;

  boolean isGiven() {
    return exhaustive
        || edgeCases
        || distinct
        || Stream.of(rows, seed, piles, size, losingShare, split).anyMatch(Objects::nonNull);
  }

  /** Refuses options that are out of range or contradict each other. */
  SampleRequest request(List<String> variants) {
    if (variants.isEmpty()) {
      throw new UsageException("name the game to generate, as in --variant nim");
    }
    if (exhaustive && (rows != null || losingShare != null || edgeCases)) {
      throw new UsageException(
          "--exhaustive lists every position, so drop --rows, --losing-share and --edge-cases");
    }
    long count = Objects.requireNonNullElse(rows, DEFAULT_ROWS);
    long most = distinct ? MOST_DISTINCT_ROWS : MOST_ROWS;
    if (count < 1 || count > most) {
      throw new UsageException(
          "--rows is %s; it must be from 1 to %s%s"
              .formatted(count, most, distinct ? " with --distinct" : ""));
    }
    if (losingShare != null && !(losingShare >= 0 && losingShare <= 1)) {
      throw new UsageException("--losing-share is " + losingShare + "; it must be from 0 to 1");
    }
    return new SampleRequest(
        variants,
        count,
        Objects.requireNonNullElse(seed, 0L),
        piles == null ? null : Range.parse("--piles", piles, Piles.MAX_COUNT),
        size == null ? null : Range.parse("--size", size, Long.MAX_VALUE),
        exhaustive,
        losingShare,
        edgeCases,
        distinct,
        split == null ? null : SplitShares.parse(split));
  }
}
