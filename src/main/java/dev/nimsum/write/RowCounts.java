package dev.nimsum.write;

import dev.nimsum.job.run.Summary;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The counts of one task, or of a whole job. Each is kept by itself, so they check each other. */
public final class RowCounts implements Serializable {
  private static final long serialVersionUID = 1;

  /** The rows written for one variant. */
  public static final class Winners implements Serializable {
    private static final long serialVersionUID = 1;

    long first;
    long second;
  }

  public long read;
  public long labeled;
  public final RejectCounts rejects = new RejectCounts();
  public final Map<String, Winners> variants = new TreeMap<>();

  public Winners winners(String variant) {
    return variants.computeIfAbsent(variant, name -> new Winners());
  }

  public long written() {
    return variants.values().stream().mapToLong(winners -> winners.first + winners.second).sum();
  }

  /** Adds the counts of a later task. */
  public void add(RowCounts other) {
    read += other.read;
    labeled += other.labeled;
    rejects.add(other.rejects);
    other.variants.forEach(
        (variant, theirs) -> {
          winners(variant).first += theirs.first;
          winners(variant).second += theirs.second;
        });
  }

  public void describe(Summary summary) {
    summary.put("rows_read", read);
    summary.put("rows_labeled", labeled);
    rejects.describe(summary);
    Map<String, Object> byVariant = new LinkedHashMap<>();
    variants.forEach(
        (variant, winners) ->
            byVariant.put(
                variant, new TreeMap<>(Map.of("first", winners.first, "second", winners.second))));
    summary.put("variants", byVariant);
  }

  /** The winners by variant, for a terminal. */
  public String table() {
    int width = variants.keySet().stream().mapToInt(String::length).reduce(8, Math::max);
    StringBuilder table = new StringBuilder();
    table.append(String.format("%s %15s %15s%n", pad("variant", width), "first", "second"));
    variants.forEach(
        (variant, winners) ->
            table.append(
                String.format(
                    Locale.ROOT,
                    "%s %,15d %,15d%n",
                    pad(variant, width),
                    winners.first,
                    winners.second)));
    return table.toString();
  }

  private static String pad(String text, int width) {
    return text + " ".repeat(width - text.length());
  }
}
