package dev.nimsum.read;

import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;
import org.apache.spark.util.CollectionAccumulator;

/** What tasks notice as they select rows. The driver can ask once all rows have been read. */
public final class Sightings implements Serializable {
  /** Rows may each have a variant of their own, with its params. */
  private static final int MOST_REPORTED = 10_000;

  /** Sources, or pairs of a column and a text. */
  private final CollectionAccumulator<List<String>> all;

  /** Each task gets a copy of its own. */
  private final Set<List<String>> reported = new HashSet<>();

  Sightings(SparkContext spark) {
    all = spark.collectionAccumulator();
  }

  /** The sources that had a selected row. */
  public Set<String> sources() {
    return all.value().stream()
        .filter(seen -> seen.size() == 1)
        .map(seen -> seen.get(0))
        .collect(Collectors.toSet());
  }

  /** The texts of a column that were left out, but may be a selected value in another spelling. */
  public Set<String> lookalikes(String column) {
    return all.value().stream()
        .filter(seen -> seen.size() == 2 && seen.get(0).equals(column))
        .map(seen -> seen.get(1))
        .collect(Collectors.toSet());
  }

  void addSource(String source) {
    add(List.of(source));
  }

  void addLookalike(String column, String text) {
    if (reported.size() < MOST_REPORTED) {
      add(List.of(column, text));
    }
  }

  private void add(List<String> seen) {
    if (reported.add(seen)) {
      all.add(seen);
    }
  }
}
