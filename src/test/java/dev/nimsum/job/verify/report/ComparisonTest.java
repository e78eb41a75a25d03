package dev.nimsum.job.verify.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.nimsum.job.verify.speed.SolverTimes;
import dev.nimsum.job.verify.stats.Outcomes;
import dev.nimsum.job.verify.stats.PairedSums;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
  /**
   * The example of {@code ci.prop.ps} in the manual of the R package statpsych: of 48 pairs, 26
   * differ one way and 4 the other. Pairs that all stand for as many rows say no more.
   */
  @ParameterizedTest
  @ValueSource(ints = {1, 50})
  void givesThePublishedInterval(int rows) {
    PairedSums sums = new PairedSums();
    for (int pair = 0; pair < 48; pair++) {
      sums.take(rows, pair >= 26 && pair < 36 ? 1 : 0, pair < 32 ? 1 : 0);
    }
    assertThat(sums.difference()).isCloseTo(22.0 / 48, within(1e-12));
    assertThat(sums.lower()).isCloseTo(0.2548067, within(1e-7));
    assertThat(sums.upper()).isCloseTo(0.6251933, within(1e-7));
  }

  /** A model is better or worse on an id with all its samples, or with half of them. */
  @ParameterizedTest
  @CsvSource({
    "5, 1, 0.3, 0.1",
    "20, 1, 0.15, 0",
    "200, 1, 0.01, 0",
    "200, 1, 0.3, 0.2",
    "10, 0.5, 0.4, 0.1",
    "100, 0.5, 0.3, 0.2"
  })
  void coversTheTrueDifference(int pairs, double step, double better, double worse) {
    Random random = new Random(pairs);
    double truth = step * (better - worse);
    int covered = 0;
    for (int trial = 0; trial < 4000; trial++) {
      PairedSums sums = new PairedSums();
      for (int pair = 0; pair < pairs; pair++) {
        double draw = random.nextDouble();
        sums.take(1 + pair % 3, draw > 1 - worse ? step : 0, draw < better ? step : 0);
      }
      covered += sums.lower() <= truth && truth <= sums.upper() ? 1 : 0;
    }
    assertThat(covered / 4000.0).isGreaterThan(0.935);
  }

  @Test
  void leavesRoomForADifferenceWhereNoPairDiffers() throws IOException {
    assertThat(compare(run(0, 98, id -> id < 49), run(0, 98, id -> id < 49)).sentence())
        .isEqualTo(
            "Accuracy on the 98 ids that both runs graded: 50% then, 50% now, a difference of 0 points (95% interval -2.77 to +2.77).");
  }

  @Test
  void pairsOnlyTheRowsOfBothRuns() throws IOException {
    assertThat(compare(run(0, 30, id -> id < 22), run(20, 50, id -> id < 25)).fields())
        .containsEntry("pairs", 10L)
        .containsEntry("baseline_accuracy", 0.2)
        .containsEntry("accuracy", 0.5)
        .containsEntry("exact", true);
  }

  @Test
  void pairsAFairSampleOfManyRows() throws IOException {
    Comparison.Paired paired =
        (Comparison.Paired)
            compare(run(0, 300_000, id -> id < 150_000), run(0, 900_000, id -> id < 180_000));
    assertThat(paired.sentence()).contains("a sample of");
    assertThat(paired.sums().pairs()).isBetween(15_000L, (long) Outcomes.MOST);
    assertThat(0.1).isBetween(paired.sums().lower(), paired.sums().upper());
    assertThat(paired.sums().upper() - paired.sums().lower()).isLessThan(0.01);
  }

  @Test
  void saysWhyThereIsNoInterval() throws IOException {
    Scoreboard now = run(0, 10, id -> true);
    assertThat(compare(run(10, 20, id -> true), now).sentence())
        .endsWith("no row with the same id and position.");
    assertThat(
            Comparison.of(read(written(now, Outcomes.Key.POSITION)), now.outcomes, Outcomes.Key.ID)
                .sentence())
        .contains("apart by position, and this run by id");
    Baseline first = read("{\"format_version\":1,\"ceiling\":7,\"fingerprints\":[]}");
    assertThat(Comparison.of(first, now.outcomes, Outcomes.Key.ID).fields())
        .containsOnlyKeys("unavailable");
    assertThatThrownBy(
            () -> read(written(now, Outcomes.Key.ID).replace("\"right\":[1.0,", "\"right\":[")))
        .hasMessageContaining("is damaged");
  }

  /** Ids that are dealt to three tasks, and all have the same position. */
  private static Scoreboard run(long first, long end, LongPredicate isRight) {
    Scoreboard all = new Scoreboard(null, 1);
    for (int task = 0; task < 3; task++) {
      Scoreboard own = new Scoreboard(null, 3);
      for (long id = first + task; id < end; id += 3) {
        own.outcomes.add(id, 0, isRight.test(id) ? 1 : 0);
      }
      all.addAll(own);
    }
    return all;
  }

  private static Comparison compare(Scoreboard then, Scoreboard now) throws IOException {
    return Comparison.of(read(written(then, Outcomes.Key.ID)), now.outcomes, Outcomes.Key.ID);
  }

  private static String written(Scoreboard scores, Outcomes.Key by) throws IOException {
    return Baseline.write(scores, SolverTimes.NONE, by);
  }

  private static Baseline read(String json) throws IOException {
    return Baseline.read("earlier", new ByteArrayInputStream(json.getBytes(UTF_8)));
  }
}
