package dev.nimsum.write;

import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The counts of one task, or of a whole job. Each is kept by itself, so they check each other. */
public final class RowCounts implements Serializable {
  /** The rows written for one variant, by who wins. The summary shows these fields. */
  public static final class Winners implements Serializable {
    public long first;
    public long second;
  }

  long read;
  long labeled;
  long byFormula;
  long checkedByFormula;
  final Map<String, Long> partitions = new TreeMap<>();
  final Set<String> emptyPartitionColumns = new TreeSet<>();
  private final RejectCounts rejects = new RejectCounts();
  private final Map<String, Winners> variants = new TreeMap<>();

  public long read() {
    return read;
  }

  /** The input rows that were written, or that are part of a written sum. */
  public long labeled() {
    return labeled;
  }

  /** The input rows that a formula of the user's has answered. */
  public long byFormula() {
    return byFormula;
  }

  /** Those of them on whose own position the formula was compared with the rules. */
  public long checkedByFormula() {
    return checkedByFormula;
  }

  public long written() {
    return variants.values().stream().mapToLong(winners -> winners.first + winners.second).sum();
  }

  public RejectCounts rejects() {
    return rejects;
  }

  public Map<String, Winners> variants() {
    return variants;
  }

  /** The rows written to each partition's folder. */
  public Map<String, Long> partitions() {
    return partitions;
  }

  /** The partition columns in which an empty text has become null. */
  public Set<String> emptyPartitionColumns() {
    return emptyPartitionColumns;
  }

  /** Takes back a reject that a mended copy in the same input stands for. */
  public void withdrawReject(String reason) {
    read--;
    rejects.withdraw(reason);
  }

  /** A variant with no rows stays unlisted. */
  void addWinners(String variant, long first, long second) {
    if (first + second > 0) {
      Winners winners = variants.computeIfAbsent(variant, name -> new Winners());
      winners.first += first;
      winners.second += second;
    }
  }

  /** Adds the counts of a later task. */
  public void add(RowCounts other) {
    read += other.read;
    labeled += other.labeled;
    byFormula += other.byFormula;
    checkedByFormula += other.checkedByFormula;
    rejects.add(other.rejects);
    other.partitions.forEach((folder, rows) -> partitions.merge(folder, rows, Long::sum));
    emptyPartitionColumns.addAll(other.emptyPartitionColumns);
    other.variants.forEach((variant, theirs) -> addWinners(variant, theirs.first, theirs.second));
  }
}
