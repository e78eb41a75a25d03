package dev.nimsum.cli.table;

import dev.nimsum.cli.options.RuleOptions;
import dev.nimsum.cli.syntax.Guide;
import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.play.Game;
import dev.nimsum.protocol.json.JsonPrinter;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.Period;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "table",
    description = "Print the Grundy values of single piles, or their period. It starts no Spark.",
    customSynopsis = "nimsum table VARIANT [--to N] [--period] [OPTIONS]")
@Guide(
    mainOptions = {"--to", "--period", "--plot"},
    examples =
        """
        List the values of the piles up to 120, and draw them:
          nimsum table kayles --to 120 --plot kayles.svg
        Find where the values start to repeat, and how often:
          nimsum table octal:0.16 --period
        """)
@Heading("The table")
public final class TableCommand implements Callable<Integer> {
  private static final long LARGEST_PLOTTED = 100_000_000;
  private static final int PLOTTED_WITHOUT_PERIOD = 1000;
  private static final int OBSERVED = 4000;

  @Spec private CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "VARIANT",
      description = "The game, such as kayles or subtraction:2,5.")
  private String variant;

  @Option(
      names = "--to",
      paramLabel = "N",
      description = "Print pile,grundy for the piles from 0 to N.")
  private @Nullable Long to;

  @Option(
      names = "--period",
      description =
          "Print the period, and where it starts, as JSON. If none is proved, print the one that is observed up to --to.")
  private boolean period;

  @Option(
      names = "--plot",
      paramLabel = "FILE.svg",
      description = "Also draw the values, with their period marked.")
  private @Nullable Path plot;

  @Mixin private RuleOptions rules;

  @Override
  public Integer call() {
    checkOptions();
    Game game = rules.rulebook().find(variant, null);
    if (game.form().isBoards()) {
      throw Refusal.BAD_SETTING.because(
          "%s has no table, as it is played on boards; use solve for one board, or label for many",
          Rejection.quote(game.toString()));
    }
    if (!game.hasPileValues()) {
      throw Refusal.BAD_SETTING.because(
          "%s has no table, as its piles have no Grundy values of their own; use solve",
          Rejection.quote(game.toString()));
    }
    PrintWriter out = spec.commandLine().getOut();
    if (to != null && !period) {
      // A pile past the limit is refused before anything is printed.
      game.pileValue(to);
      game.checkFormula(new long[] {to}, 0, 1, Scrutiny.ONLY_ROW);
      plot(game, to);
      printValues(game, to, out);
    } else {
      Period proved = game.periodWithin(Long.MAX_VALUE);
      plot(
          game,
          proved == null
              ? Math.min(PLOTTED_WITHOUT_PERIOD, rules.settings().limits().maxTable())
              : pastRepeats(proved));
      Map<String, @Nullable Object> fields = fields("", proved);
      if (proved == null) {
        int[] values = observe(game);
        fields.putAll(fields("observed_", Period.observe(values)));
        fields.put("observed_to", values.length - 1);
      }
      out.println(JsonPrinter.write(fields));
    }
    out.flush();
    return 0;
  }

  private static Map<String, @Nullable Object> fields(String prefix, @Nullable Period found) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put(prefix + "preperiod", found == null ? null : found.preperiod());
    fields.put(
        prefix + "period",
        found == null ? null : new BigInteger(Long.toUnsignedString(found.length())));
    return fields;
  }

  /** The first values, as far as the limits allow, each under a small number of its own. */
  private int[] observe(Game game) {
    GrundyTable table = game.table();
    long usual = Math.max(OBSERVED, table == null ? 0 : table.current().size() - 1);
    long last =
        Math.min(Objects.requireNonNullElse(to, usual), rules.settings().limits().maxTable());
    Map<Long, Integer> numbers = new HashMap<>();
    IntStream.Builder values = IntStream.builder();
    try {
      for (long pile = 0; pile <= last; pile++) {
        values.add(numbers.computeIfAbsent(checkedValue(game, pile), first -> numbers.size()));
      }
    } catch (Rejection pastALimit) {
      // observed_to says where it ends.
    }
    return values.build().toArray();
  }

  private static long checkedValue(Game game, long pile) {
    long value = game.pileValue(pile);
    if (game.usesFormula()) {
      game.checkFormula(new long[] {pile}, 0, 1, Scrutiny.SOME_ROWS);
    }
    return value;
  }

  private void checkOptions() {
    if (!period && to == null) {
      throw Refusal.BAD_SETTING.because("table needs one of --to N and --period");
    }
    if (to != null && to < 0) {
      throw Refusal.BAD_SETTING.because("--to is %s; it must be a pile, so at least 0", to);
    }
    if (plot != null && !plot.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
      throw Refusal.BAD_SETTING.because("--plot writes SVG, so %s must end in .svg", plot);
    }
    if (plot != null && to != null && to > LARGEST_PLOTTED) {
      throw Refusal.BAD_SETTING.because(
          "--plot draws at most %s piles; lower --to", LARGEST_PLOTTED);
    }
  }

  private static long pastRepeats(Period proved) {
    long length = Math.min(proved.length() - 1, LARGEST_PLOTTED) + 1;
    long periodic = Math.max(3 * length, proved.preperiod() / 2);
    return Math.min(proved.preperiod() + periodic, LARGEST_PLOTTED);
  }

  private void plot(Game game, long lastPile) {
    if (plot == null) {
      return;
    }
    // Proving a period that shows in the picture takes about twice as many values.
    Period proved = game.periodWithin(2 * lastPile + 64);
    try {
      Path folder = plot.toAbsolutePath().getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.writeString(plot, TablePlot.draw(game, lastPile, proved));
    } catch (IOException failure) {
      throw Refusal.BAD_OUTPUT
          .because("--plot: cannot write %s (%s)", plot, failure)
          .causedBy(failure);
    }
  }

  private static void printValues(Game game, long lastPile, PrintWriter out) {
    StringBuilder lines = new StringBuilder("pile,grundy\n");
    for (long pile = 0; ; pile++) {
      lines.append(pile).append(',').append(checkedValue(game, pile)).append('\n');
      if (pile == lastPile || lines.length() > 1 << 16) {
        out.append(lines);
        lines.setLength(0);
        // A reader such as head may have gone long before the end.
        if (pile == lastPile || out.checkError() || System.out.checkError()) {
          return;
        }
      }
    }
  }
}
