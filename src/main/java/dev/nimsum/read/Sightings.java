package dev.nimsum.read;

import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;
import org.apache.spark.util.CollectionAccumulator;

/** What tasks notice as they select rows. The driver can ask once all rows have been read. */
public final class Sightings implements Serializable {
  /** Rows may each have a variant of their own, with its params. */
  private static final int MOST_REPORTED = 10_000;

  private enum Kind {
    SELECTED,
    LEFT_OUT,
    LOOKALIKE
  }

  private record Seen(Kind kind, String column, String text) implements Serializable {}

  private final CollectionAccumulator<Seen> all;

  /** Each task gets a copy of its own. */
  private final Set<Seen> reported = new HashSet<>();

  Sightings(SparkContext spark) {
    all = spark.collectionAccumulator();
  }

  /** The sources that had a selected row. */
  public Set<String> selectedIn() {
    return texts(Kind.SELECTED, "");
  }

  /** The sources that had a row which is not selected. */
  public Set<String> leftOutIn() {
    return texts(Kind.LEFT_OUT, "");
  }

  /** The texts of a column that were left out, but may be a selected value in another spelling. */
  public Set<String> lookalikes(String column) {
    return texts(Kind.LOOKALIKE, column);
  }

  private Set<String> texts(Kind kind, String column) {
    return all.value().stream()
        .filter(seen -> seen.kind == kind && seen.column.equals(column))
        .map(Seen::text)
        .collect(Collectors.toSet());
  }

  void addBatch(String source, int selected, int rows) {
    if (selected > 0) {
      add(new Seen(Kind.SELECTED, "", source));
    }
    if (selected < rows) {
      add(new Seen(Kind.LEFT_OUT, "", source));
    }
  }

  void addLookalike(String column, String text) {
    if (reported.size() < MOST_REPORTED) {
      add(new Seen(Kind.LOOKALIKE, column, text));
    }
  }

  private void add(Seen seen) {
    if (reported.add(seen)) {
      all.add(seen);
    }
  }
}
