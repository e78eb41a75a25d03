package dev.nimsum.cli;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.AdditiveGame;
import dev.nimsum.game.Game;
import dev.nimsum.theory.Period;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "table",
    description = "Prints the Grundy values of single piles, or their period. Starts no Spark.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimsum table kayles --to 120 --plot kayles.svg",
      "  nimsum table octal:0.16 --period"
    })
final class TableCommand implements Callable<Integer> {
  private static final long LARGEST_PLOTTED = 100_000_000;
  private static final int PLOTTED_WITHOUT_PERIOD = 1000;

  @Spec private CommandSpec spec;
  @Mixin private RuleOptions rules;

  @Parameters(index = "0", paramLabel = "VARIANT", description = "A name, or name:params.")
  private String variant;

  @Option(names = "--to", paramLabel = "N", description = "Prints pile,grundy for piles 0 to N.")
  private @Nullable Long to;

  @Option(
      names = "--period",
      description = "Prints the least preperiod and period as JSON; nulls if none is proved.")
  private boolean period;

  @Option(
      names = "--plot",
      paramLabel = "FILE.svg",
      description = "Also draws the values, with their period marked.")
  private @Nullable Path plot;

  @Override
  public Integer call() {
    checkOptions();
    Game found = rules.rulebook().find(variant, null);
    if (!(found instanceof AdditiveGame game)) {
      throw new UsageException(
          Rejection.quote(found.toString())
              + " has no table, as its piles have no Grundy values of their own; use solve");
    }
    PrintWriter out = spec.commandLine().getOut();
    if (to != null) {
      // A pile past the limit is refused before anything is printed.
      game.value(to);
      plot(game, to);
      printValues(game, to, out);
    } else {
      Period proved = game.periodWithin(Long.MAX_VALUE);
      plot(
          game,
          proved == null
              ? Math.min(PLOTTED_WITHOUT_PERIOD, rules.maxTable())
              : pastRepeats(proved));
      out.printf(
          "{\"preperiod\": %s, \"period\": %s}%n",
          proved == null ? null : proved.preperiod(),
          proved == null ? null : Long.toUnsignedString(proved.length()));
    }
    out.flush();
    return 0;
  }

  private void checkOptions() {
    if (period == (to != null)) {
      throw new UsageException(
          "table needs one of --to N and --period" + (period ? ", not both" : ""));
    }
    if (to != null && to < 0) {
      throw new UsageException("--to is " + to + "; it must be a pile, so at least 0");
    }
    if (plot != null && !plot.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
      throw new UsageException("--plot writes SVG, so " + plot + " must end in .svg");
    }
    if (plot != null && to != null && to > LARGEST_PLOTTED) {
      throw new UsageException("--plot draws at most " + LARGEST_PLOTTED + " piles; lower --to");
    }
  }

  private static long pastRepeats(Period proved) {
    long length = Math.min(proved.length() - 1, LARGEST_PLOTTED) + 1;
    long periodic = Math.max(3 * length, proved.preperiod() / 2);
    return Math.min(proved.preperiod() + periodic, LARGEST_PLOTTED);
  }

  private void plot(AdditiveGame game, long lastPile) {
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
      throw new UsageException("--plot: cannot write " + plot + " (" + failure + ")", failure);
    }
  }

  private static void printValues(AdditiveGame game, long lastPile, PrintWriter out) {
    StringBuilder lines = new StringBuilder("pile,grundy\n");
    for (long pile = 0; ; pile++) {
      lines.append(pile).append(',').append(game.value(pile)).append('\n');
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
