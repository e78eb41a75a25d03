package dev.nimsum.job.verify.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PassRatesTest {
  @Test
  void isTheShareOfAllSubsetsThatHoldARightSample() {
    Random random = new Random(1);
    PassRates[] tasks = {new PassRates(), new PassRates()};
    double[] shares = new double[7];
    for (int id = 0; id < 60; id++) {
      int samples = 6 + random.nextInt(6);
      int right = random.nextInt(1 << random.nextInt(samples + 1));
      tasks[id % 2].add(new Tally(samples, Integer.bitCount(right), Tally.Kind.ANSWERED));
      for (int k = 1; k < shares.length; k++) {
        int size = k;
        shares[k] +=
            IntStream.range(0, 1 << samples)
                .filter(subset -> Integer.bitCount(subset) == size)
                .map(subset -> (subset & right) == 0 ? 0 : 1)
                .average()
                .orElseThrow();
      }
    }
    tasks[1].add(new Tally(1, 0, Tally.Kind.BLANK));
    tasks[0].addAll(tasks[1]);

    assertThat(tasks[0].fields()).containsOnlyKeys("1", "2", "4", "6");
    tasks[0]
        .fields()
        .forEach(
            (k, rate) ->
                assertThat(rate).isCloseTo(shares[Integer.parseInt(k)] / 61, within(1e-13)));
    assertThat(tasks[0].reaches(7)).isFalse();
  }

  @Test
  void staysExactWithThousandsOfSamples() {
    PassRates passes = new PassRates();
    passes.add(new Tally(5000, 3, Tally.Kind.ANSWERED));
    for (int k : new int[] {1, 1024, 4096, 4997, 4998, 5000}) {
      BigDecimal allWrong =
          new BigDecimal(choose(4997, k))
              .divide(new BigDecimal(choose(5000, k)), MathContext.DECIMAL128);
      assertThat(passes.at(k)).isCloseTo(1 - allWrong.doubleValue(), within(1e-13));
    }
  }

  @Test
  void isZeroWhereNoIdHasAnAnswerAndAbsentWhereThereIsNoId() {
    PassRates passes = new PassRates();
    assertThat(passes.fields()).isEmpty();
    passes.add(new Tally(1, 0, Tally.Kind.BLANK));
    assertThat(passes.fields()).hasToString("{1=0.0}");
  }

  private static BigInteger choose(int n, int k) {
    BigInteger ways = BigInteger.ONE;
    for (int i = 0; i < k; i++) {
      ways = ways.multiply(BigInteger.valueOf(n - i)).divide(BigInteger.valueOf(i + 1));
    }
    return ways;
  }
}
