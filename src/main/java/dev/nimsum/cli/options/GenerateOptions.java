package dev.nimsum.cli.options;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.cli.syntax.Options;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.judge.Constraints;
import dev.nimsum.judge.Problem;
import dev.nimsum.notation.Piles;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.sample.Param;
import dev.nimsum.sample.Range;
import dev.nimsum.sample.SampleRequest;
import dev.nimsum.sample.SplitShares;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which positions to make up. Each command has its own {@code --variant}. */
@Heading("Generated positions")
public final class GenerateOptions {
  private static final long DEFAULT_ROWS = 1000;

  /** As they would be typed. */
  public static final Map<String, String> DEFAULTS =
      Map.of("--rows", "" + DEFAULT_ROWS, "--seed", "0", "--piles", "1..10", "--size", "0..1000");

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
  public @Nullable String piles;

  @Option(
      names = "--size",
      paramLabel = "MIN..MAX",
      description = "Stones in a pile (default: 0..1000).")
  public @Nullable String size;

  @Option(
      names = "--board",
      split = ",",
      paramLabel = "N",
      description = "So many piles, each from 0 to its bound, such as 1,3,5,7.")
  List<Long> board = new ArrayList<>();

  @Option(
      names = "--param",
      split = ";",
      paramLabel = "C=RANGE",
      description = "Draw a column for each row: L=1..100, or a set, 'S=1..9 of 1..100'.")
  public List<String> params = new ArrayList<>();

  @Option(
      names = "--total-piles",
      paramLabel = "N",
      description = "The most piles in one input of a judge.")
  @Nullable Long totalPiles;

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

  @Option(names = "--thorough", description = "Give the rows most likely to break a solver.")
  boolean thorough;

  @Option(
      names = "--near-miss",
      description = "Make each won row from a lost one (default share: 0.5).")
  boolean nearMiss;

  @Option(names = "--distinct", description = "Give no two equivalent positions.")
  boolean distinct;

  @Option(
      names = "--split",
      paramLabel = "NAME=SHARE,...",
      description = "Add a column split that never separates equivalent positions.")
  @Nullable String split;

  /**
   * The options that mean nothing unless positions are generated. The ranges also bound shrinking.
   */
  public static final List<String> ONLY_TO_GENERATE =
      List.of(
          "--rows",
          "--seed",
          "--board",
          "--exhaustive",
          "--losing-share",
          "--edge-cases",
          "--thorough",
          "--near-miss",
          "--distinct",
          "--split");

  public List<Param> params() {
    List<Param> parsed = params.stream().map(Param::parse).toList();
    if (parsed.stream().map(param -> ColumnChoices.fold(param.name())).distinct().count()
        < parsed.size()) {
      throw new UsageException("--param names a column twice");
    }
    return parsed;
  }

  public Problem problem(Protocol protocol, List<String> variants) {
    Options.checkRange("--total-piles", totalPiles, 1, Long.MAX_VALUE);
    return new Problem(
        protocol,
        variants.stream().map(VariantTemplate::new).toList(),
        params(),
        Objects.requireNonNullElse(totalPiles, Long.MAX_VALUE));
  }

  /** The ranges as they were stated. */
  public Constraints constraints(@Nullable Integer casesPerFile) {
    Options.checkRange("--total-piles", totalPiles, 1, Long.MAX_VALUE);
    return new Constraints(
        piles == null ? null : Range.parse(Setting.PILES, piles, Piles.MAX_COUNT),
        size == null ? null : Range.parse(Setting.SIZE, size, Long.MAX_VALUE),
        board,
        params(),
        totalPiles,
        casesPerFile);
  }

  /** The same, within what the layout has room for. */
  public SampleRequest.Shape shape(Capacity capacity) {
    Constraints stated = constraints(null);
    Range counts = stated.piles();
    Range sizes = stated.size();
    if (!board.isEmpty()) {
      if (counts != null || sizes != null || Collections.min(board) < 0) {
        throw new UsageException("--board takes bounds from 0 up, in place of --piles and --size");
      }
      return new SampleRequest.Shape(
          new Range(board.size(), board.size()),
          new Range(0, Collections.max(board)),
          board,
          1,
          params());
    }
    int step = capacity.pileStep();
    long fixed = capacity.fixedPiles();
    if (step != 1 || fixed > 0 || totalPiles != null) {
      Range asked = Objects.requireNonNullElse(counts, new Range(1, Math.max(fixed, 10)));
      long min =
          step == 0
              ? fixed
              : Math.max(fixed, asked.min() + Math.floorMod(fixed - asked.min(), step));
      long max =
          Math.min(
              step == 0 ? Math.min(fixed, asked.max()) : asked.max(),
              Objects.requireNonNullElse(totalPiles, Long.MAX_VALUE));
      if (min > max || min < asked.min()) {
        throw new UsageException(
            "--piles is "
                + asked
                + ", and the layout or --total-piles has room for none of those; change one");
      }
      counts = new Range(min, max);
    }
    return new SampleRequest.Shape(counts, sizes, List.of(), Math.max(1, step), params());
  }

  /** Refuses options that are out of range or contradict each other. */
  public SampleRequest request(List<String> variants, Capacity capacity) {
    if (variants.isEmpty()) {
      throw new UsageException("name the game to generate, as in --variant nim");
    }
    if (exhaustive && (rows != null || losingShare != null || edgeCases || thorough || nearMiss)) {
      throw new UsageException(
          "--exhaustive lists every position, so drop --rows, --losing-share, --edge-cases, --thorough and --near-miss");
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
        shape(capacity),
        exhaustive,
        losingShare == null && nearMiss ? Double.valueOf(0.5) : losingShare,
        new SampleRequest.Style(edgeCases, thorough, nearMiss),
        distinct,
        split == null ? null : SplitShares.parse(split));
  }
}
