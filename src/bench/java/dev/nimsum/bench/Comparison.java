package dev.nimsum.bench;

import dev.nimsum.bench.Entry.Measurement;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Entries that run in turns, so that a machine's slow minute falls on all of them alike. */
record Comparison(String title, List<Entry> entries) {
  /** Prints Markdown. A ratio is the median, over the turns, of an entry's time to the first's. */
  void run(Path output, int turns) throws Exception {
    Measurement[][] results = new Measurement[entries.size()][turns];
    for (int turn = 0; turn < turns; turn++) {
      for (int index = 0; index < entries.size(); index++) {
        Entry entry = entries.get(index);
        Measurement result = entry.run(output, turn == 0);
        results[index][turn] = result;
        System.err.printf(
            "%s, %s: job %.2f s, process %.2f s%n",
            title, entry.name(), result.jobSeconds(), result.processSeconds());
      }
    }

    System.out.printf("### %s%n%n", title);
    System.out.println(
        "| | job, s | ratio | process, s | ratio | processor, s | peak memory, MiB |");
    System.out.println("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    Measurement[] first = results[0];
    for (int index = 0; index < entries.size(); index++) {
      Measurement[] own = results[index];
      System.out.printf(
          "| %s | %s | %s | %s | %s | %s | %s |%n",
          entries.get(index).name(),
          median("%.2f", turns, turn -> own[turn].jobSeconds()),
          median("%.2f", turns, turn -> own[turn].jobSeconds() / first[turn].jobSeconds()),
          median("%.2f", turns, turn -> own[turn].processSeconds()),
          median("%.2f", turns, turn -> own[turn].processSeconds() / first[turn].processSeconds()),
          median("%.1f", turns, turn -> own[turn].processorSeconds()),
          median("%.0f", turns, turn -> own[turn].peakMebibytes()));
    }
    System.out.println();
  }

  private static String median(String format, int turns, IntToDoubleFunction ofTurn) {
    double[] sorted = IntStream.range(0, turns).mapToDouble(ofTurn).sorted().toArray();
    double median = (sorted[(turns - 1) / 2] + sorted[turns / 2]) / 2;
    return Double.isNaN(median) ? "" : String.format(Locale.ROOT, format, median);
  }
}
