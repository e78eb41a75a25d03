package dev.nimsum.job.verify.stats;

/**
 * The mean difference within pairs, with the 95% interval of Bonett and Price (2012): add one pair
 * that got better and one that got worse, and take the normal interval. The two keep it honest
 * where few pairs differ, or none.
 *
 * <p>A pair may be a share of right answers on each side, and may stand for several rows. It is one
 * observation all the same, so answers that go wrong together never narrow the interval.
 */
public final class PairedSums implements Outcomes.Pair {
  private static final double NORMAL_QUANTILE = 1.959963984540054;

  private long pairs;
  private double weights;
  private double rightThen;
  private double rightNow;

  /** The sums of the squared weight, times the difference to the powers 0, 1 and 2. */
  private final double[] moments = new double[3];

  @Override
  public void take(long rows, double accuracyThen, double accuracyNow) {
    double weight = (double) rows;
    double difference = accuracyNow - accuracyThen;
    pairs++;
    weights += weight;
    rightThen += weight * accuracyThen;
    rightNow += weight * accuracyNow;
    moments[0] += weight * weight;
    moments[1] += weight * weight * difference;
    moments[2] += weight * weight * difference * difference;
  }

  public long pairs() {
    return pairs;
  }

  public double accuracyThen() {
    return rightThen / weights;
  }

  public double accuracyNow() {
    return rightNow / weights;
  }

  public double difference() {
    return (rightNow - rightThen) / weights;
  }

  public double lower() {
    return Math.max(-1, bound(-NORMAL_QUANTILE));
  }

  public double upper() {
    return Math.min(1, bound(NORMAL_QUANTILE));
  }

  private double bound(double errors) {
    // The added pairs weigh as much as that of an average row.
    double added = moments[0] / weights;
    double total = weights + 2 * added;
    double mean = (rightNow - rightThen) / total;
    double squares =
        moments[2]
            - 2 * mean * moments[1]
            + mean * mean * moments[0]
            + 2 * added * added * (1 + mean * mean);
    return mean + errors * Math.sqrt(squares) / total;
  }
}
