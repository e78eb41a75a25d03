package dev.nimsum.cli.options;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.cli.syntax.Options;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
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
import dev.nimsum.sample.require.Operand;
import dev.nimsum.sample.require.Requirements;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Which positions to make up. Each command has its own {@code --variant}. */
@Heading("Generated positions")
public final class GenerateOptions {
  private static final long DEFAULT_ROWS = 1000;

  /** As they would be typed. */
  private static final Map<String, String> DEFAULTS =
      Map.of("--rows", "" + DEFAULT_ROWS, "--seed", "0", "--piles", "1..10", "--size", "0..1000");

  private static final long MOST_ROWS = 1_000_000_000_000L;
  private static final long MOST_DISTINCT_ROWS = 100_000_000;

  @ArgGroup private final Choice choice = new Choice();

  private static final class Choice {
    @ArgGroup(exclusive = false)
    final Drawn drawn = new Drawn();

    @Option(
        names = "--exhaustive",
        description =
            "List every position in the ranges or from --start, instead of drawing some at random.")
    boolean exhaustive;
  }

  private static final class Drawn {
    @Option(
        names = "--rows",
        paramLabel = "N",
        description = "How many positions to make (default: 1000).")
    @Nullable Long rows;

    @Option(
        names = "--losing-share",
        paramLabel = "SHARE",
        description =
            "The share of lost positions, from 0 to 1. They are those that the second player wins (default: left to chance).")
    @Nullable Double losingShare;

    @Option(
        names = "--edge-cases",
        description = "Make a quarter of the rows edge cases, which often break solvers.")
    boolean edgeCases;

    @Option(
        names = "--thorough",
        description =
            "Make the positions most likely to break a solver, and for a program, tests that fill the limits.")
    boolean thorough;

    @Option(
        names = "--near-miss",
        description =
            "Make each won position by a small change to a lost one. The losing share is then 0.5, unless you give one.")
    boolean nearMiss;
  }

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "The same seed gives the same rows (default: 0).")
  @Nullable Long seed;

  @ArgGroup private final Bounds bounds = new Bounds();

  private static final class Bounds {
    @ArgGroup(exclusive = false)
    final Ranges ranges = new Ranges();

    @Option(
        names = "--board",
        split = ",",
        converter = PileBound.class,
        paramLabel = "N",
        description = "One pile for each number, from 0 stones up to that number, such as 1,3,5,7.")
    List<Long> board = new ArrayList<>();

    @Option(
        names = "--start",
        paramLabel = "POSITION",
        description =
            "Make the positions that random play reaches from this one, such as '3 4 5' or the board '..#/...'. May be repeated.")
    List<String> starts = new ArrayList<>();
  }

  /** The option's name invites a grid. */
  static final class PileBound implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      try {
        return Long.valueOf(text);
      } catch (NumberFormatException notANumber) {
        throw new TypeConversionException(
            Rejection.quote(text) + " is no whole number; for a grid of cells, use --start");
      }
    }
  }

  private static final class Ranges {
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
  }

  @Option(
      names = "--param",
      split = ";",
      paramLabel = "C=RANGE",
      description =
          "Draw a parameter for each row, as a number, L=1..100, or a set, 'S=1..9 of 1..100'. A variant uses it as in subtraction:{S}. May be repeated.")
  public List<String> params = new ArrayList<>();

  @Option(
      names = "--require",
      split = ";",
      paramLabel = "TEXT",
      description =
          "What the statement promises of each case, such as 'sorted(S)', 'distinct(pile)', 'L <= R' or 'K < n'. May be repeated.")
  List<String> requirements = new ArrayList<>();

  @Option(
      names = "--total-piles",
      paramLabel = "N",
      description = "The most piles in one of a judge's tests, over all its cases.")
  @Nullable Long totalPiles;

  @Option(
      names = "--distinct",
      description = "Make no two equivalent positions, such as 1 2 and 2 1 in nim.")
  boolean distinct;

  @Option(
      names = "--split",
      paramLabel = "NAME=SHARE,...",
      description =
          "Add a column named split, as with train=0.8,test=0.2. Equivalent positions get the same name.")
  @Nullable String split;

  /**
   * The options that mean nothing unless positions are generated. The ranges also bound shrinking.
   */
  public static final List<String> ONLY_TO_GENERATE =
      List.of(
          "--rows",
          "--seed",
          "--board",
          "--start",
          "--exhaustive",
          "--losing-share",
          "--edge-cases",
          "--thorough",
          "--near-miss",
          "--distinct",
          "--split");

  /** The value of each option that has one, by its name. Outputs store it, so its form is fixed. */
  public Map<String, String> byName() {
    Map<String, String> options = new TreeMap<>(DEFAULTS);
    for (OptionSpec option : CommandSpec.forAnnotatedObject(this).options()) {
      String value = Objects.toString(option.getValue(), "");
      if (!value.matches("|false|\\[]")) {
        options.put(option.longestName(), value);
      }
    }
    return options;
  }

  public List<Param> params() {
    List<Param> parsed = params.stream().map(Param::parse).toList();
    if (parsed.stream().map(param -> ColumnChoices.fold(param.name())).distinct().count()
        < parsed.size()) {
      throw Refusal.BAD_SETTING.because("--param names a column twice");
    }
    return parsed;
  }

  /** The names in its constraints are those of the {@code layout}, which a class is not given. */
  public Problem problem(
      Protocol protocol, Capacity layout, List<String> variants, @Nullable Integer casesPerFile) {
    return new Problem(
        protocol,
        variants.stream().map(VariantTemplate::new).toList(),
        constraints(layout, casesPerFile));
  }

  /** As they were stated. */
  public Constraints constraints(Capacity layout, @Nullable Integer casesPerFile) {
    Options.checkRange("--total-piles", totalPiles, 1, Long.MAX_VALUE);
    String piles = bounds.ranges.piles;
    String size = bounds.ranges.size;
    Constraints stated =
        new Constraints(
            piles == null ? null : Range.parse(Setting.PILES, piles, Piles.MAX_COUNT),
            size == null ? null : Range.parse(Setting.SIZE, size, Long.MAX_VALUE),
            bounds.board,
            params(),
            required(layout),
            totalPiles,
            casesPerFile);
    stated.checkRoom(layout);
    return stated;
  }

  private Requirements required(Capacity layout) {
    List<Operand> names = new ArrayList<>(layout.operands());
    for (Param param : params()) {
      if (Constraints.column(param, layout).isEmpty()) {
        names.add(Operand.column(param.name(), param.count() != null));
      }
    }
    String set = layout.listsSet() ? ColumnChoices.fold(layout.columns().get(0)) : null;
    return Requirements.parse(requirements, names, set);
  }

  /** The same, within what the layout has room for. */
  public SampleRequest.Shape shape(Capacity capacity, Constraints stated) {
    Range counts = stated.piles();
    Range sizes = stated.size();
    List<Long> board = bounds.board;
    if (!board.isEmpty()) {
      if (Collections.min(board) < 0) {
        throw Refusal.BAD_SETTING.because(
            "--board takes bounds from 0 up, in place of --piles and --size");
      }
      return new SampleRequest.Shape(
          new Range(board.size(), board.size()),
          new Range(0, Collections.max(board)),
          board,
          1,
          params(),
          List.of(),
          stated.requirements());
    }
    boolean isPlayed = !bounds.starts.isEmpty();
    int step = capacity.pileStep();
    long fixed = capacity.fixedPiles();
    if (step != 1 || fixed > 0 || totalPiles != null) {
      Range usual = isPlayed ? new Range(0, Piles.MAX_COUNT) : new Range(1, Math.max(fixed, 10));
      Range asked = Objects.requireNonNullElse(counts, usual);
      long min =
          step == 0
              ? fixed
              : Math.max(fixed, asked.min() + Math.floorMod(fixed - asked.min(), step));
      long max =
          Math.min(
              step == 0 ? Math.min(fixed, asked.max()) : asked.max(),
              totalPiles == null ? Long.MAX_VALUE : totalPiles / capacity.fewestCases());
      // A start that has no room is refused by its name.
      if (!isPlayed && (min > max || min < asked.min())) {
        throw Refusal.BAD_SETTING.because(
            "--piles is %s, and the layout or --total-piles has room for none of those; change one",
            asked);
      }
      counts = new Range(min, max);
    }
    return new SampleRequest.Shape(
        counts,
        sizes,
        List.of(),
        Math.max(1, step),
        params(),
        bounds.starts,
        stated.requirements());
  }

  /** The rows most likely to break a solver, within these {@code limits} unless they are played. */
  public SampleRequest thorough(
      List<String> variants, Capacity capacity, Constraints limits, long rows) {
    SampleRequest asked = request(variants, capacity);
    return new SampleRequest(
        variants,
        rows,
        asked.seed(),
        bounds.starts.isEmpty() ? shape(capacity, limits) : asked.shape(),
        false,
        null,
        new SampleRequest.Style(false, true, false),
        false,
        null);
  }

  /** Refuses options that are out of range. */
  public SampleRequest request(List<String> variants, Capacity capacity) {
    if (variants.isEmpty()) {
      throw Refusal.BAD_SETTING.because("name the game to generate, as in --variant nim");
    }
    Drawn drawn = choice.drawn;
    Double losingShare = drawn.losingShare;
    long count = Objects.requireNonNullElse(drawn.rows, DEFAULT_ROWS);
    long most = distinct ? MOST_DISTINCT_ROWS : MOST_ROWS;
    if (count < 1 || count > most) {
      throw Refusal.BAD_SETTING.because(
          "--rows is %s; it must be from 1 to %s%s",
          count, most, distinct ? " with --distinct" : "");
    }
    if (losingShare != null && !(losingShare >= 0 && losingShare <= 1)) {
      throw Refusal.BAD_SETTING.because(
          "--losing-share is %s; it must be from 0 to 1", losingShare);
    }
    return new SampleRequest(
        variants,
        count,
        Objects.requireNonNullElse(seed, 0L),
        shape(capacity, constraints(capacity, null)),
        choice.exhaustive,
        losingShare == null && drawn.nearMiss ? Double.valueOf(0.5) : losingShare,
        new SampleRequest.Style(drawn.edgeCases, drawn.thorough, drawn.nearMiss),
        distinct,
        split == null ? null : SplitShares.parse(split));
  }
}
