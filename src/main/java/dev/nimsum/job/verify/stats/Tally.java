package dev.nimsum.job.verify.stats;

/** How many samples of one id there are, and how many of them passed. */
public record Tally(long samples, long right, Kind kind) {
  /** What the samples are at their best; each outranks those before it. */
  public enum Kind {
    /** The id is left out of every figure, as its rows are rejected. */
    UNGRADABLE,
    /** The id has no answer. */
    BLANK,
    ANSWERED
  }

  public static final Tally NOTHING = new Tally(0, 0, Kind.UNGRADABLE);

  public Tally plus(Tally other) {
    return new Tally(
        samples + other.samples,
        right + other.right,
        kind.compareTo(other.kind) > 0 ? kind : other.kind);
  }

  public double shareRight() {
    return (double) right / (double) samples;
  }
}
