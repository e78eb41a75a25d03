package dev.nimsum.job.verify.speed;

import static dev.nimsum.judge.Solvers.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimsum.batch.Json;
import dev.nimsum.job.verify.speed.SolverTimes.Entry;
import dev.nimsum.job.verify.speed.SpeedChange.Kind;
import dev.nimsum.protocol.Case;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpeedCheckTest {
  private static final RowDigest ROWS = new RowDigest(10, -7);

  /** Each measurement is asked for, and no more. A dash is one that does not finish. */
  @ParameterizedTest
  @CsvSource({
    "1, 1.49, WITHIN_LIMIT",
    "1, 0.2, WITHIN_LIMIT",
    "1, 4 1.4, WITHIN_LIMIT",
    "1, 1.7 1.6 1.8 1.6 1.2, WITHIN_LIMIT",
    "1, 1.7 1.6 1.8 1.6 1.6, SLOWER",
    "1, 3 3.1 2.9, SLOWER",
    "1, 3 - -, SLOWER",
    "1, - 30 30 30, SLOWER",
    "0.01, 0.04, TOO_SMALL",
    "0, 0.01, TOO_SMALL",
    "0.01, 0.2 0.2 0.2, SLOWER"
  })
  void takesTheLeastOfASuspectsTimes(double then, String measurements, Kind kind) {
    assertThat(compare(use(then), measurements, false, true).changes().get("a").kind())
        .isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource({
    "3 3 3, true, 1",
    "1.4, true, 1",
    "0.9, true, 1",
    "0.5 1 1, true, 1",
    "0.5 0.7 0.6, true, 0.6",
    "0.1, false, 1",
    "-, false, 1"
  })
  void aRollingTimeFallsOnlyForARightSolverThatIsFasterAgainAndAgain(
      String measurements, boolean isRight, double kept) {
    assertThat(compare(use(1), measurements, true, isRight).kept().solvers())
        .containsExactly(new Entry("a", use(kept)));
  }

  @Test
  void aFirstRollingTimeIsTheMiddleOneAndAnotherOutputKeepsItsOwn() {
    assertThat(compare(null, "5 1 2", true, true).kept().solvers().get(0).use()).isEqualTo(use(2));
    assertThat(compare(use(1), "3 3 3", false, true).kept().solvers().get(0).use())
        .isEqualTo(use(3));
  }

  /** Now there are 4 starts. The earlier second may have gone into the starts alone. */
  @Test
  void decidesOnlyWhatOtherBatchesCannotExplain() {
    assertThat(compare(new CpuUse(1, 2), "1.4", false, true).changes().get("a").failed()).isFalse();
    assertThat(compare(new CpuUse(1, 2), "4 4 4", false, true).changes().get("a").failed())
        .isTrue();
    assertThatThrownBy(() -> compare(new CpuUse(1, 2), "2.5 2.5 2.5", false, true))
        .hasMessageContaining("1.000 s for 2 starts there and 2.500 s for 4 here");
    assertThatThrownBy(() -> compare(new CpuUse(1, 40), "1 1 1", false, true))
        .hasMessageContaining("the same batch-size");
    assertThatThrownBy(() -> compare(use(1), "- -", false, true))
        .hasMessageContaining("does not get through whole batches");
  }

  @Test
  void matchesSeveralSolversByNameAndKeepsThoseThatAreAway() {
    SolverTimes before = times(new Entry("away", use(9)), new Entry("a", use(1)));
    SolverTimes now = times(new Entry("new", use(5)), new Entry("a", use(1.1)));
    SpeedCheck.Result result =
        new SpeedCheck(1.5, "old", before, true).compare(now, name -> true, solver -> use(5));
    assertThat(result.changes().get("new").kind()).isEqualTo(Kind.NEW);
    assertThat(result.changes().get("a").baselineSeconds()).isEqualTo(1);
    assertThat(result.kept().solvers())
        .containsExactly(
            new Entry("new", use(5)), new Entry("a", use(1)), new Entry("away", use(9)));
  }

  @Test
  void refusesWhatItCannotCompare() {
    SpeedCheck check =
        new SpeedCheck(1.5, "old", times(new Entry("a", use(1)), new Entry("b", null)), false);
    check.requireTimes(List.of("a", "c"));
    assertThatThrownBy(() -> check.requireTimes(List.of("c"))).hasMessageContaining("are a, b");
    assertThatThrownBy(() -> check.requireTimes(List.of("b"))).hasMessageContaining("time for b");
    assertThatThrownBy(() -> check.requireRows(new RowDigest(10, 8)))
        .hasMessageContaining("other rows");
    assertThatThrownBy(
            () -> new SpeedCheck(1.5, "old", SolverTimes.NONE, true).requireTimes(List.of("a")))
        .hasMessageContaining("no CPU times");
  }

  @Test
  void aDigestSeesEveryChangeButThatOfOrder() {
    Case one = position("nim", 1, 2);
    Case other = position("nim", 3, 4);
    assertThat(digest(one, other)).isEqualTo(digest(other).plus(digest(one)));
    assertThat(
            List.of(
                digest(one, other),
                digest(one, one),
                digest(other, other),
                digest(position("nim", 1, 4), position("nim", 3, 2)),
                digest(position("nim", 2, 1), other),
                digest(position("nim", 1, 2, 0), other),
                digest(position("misere-nim", 1, 2), other),
                digest(position("subtraction:1,2", 1, 2), other),
                digest(position("subtraction:1,3", 1, 2), other)))
        .doesNotHaveDuplicates();
  }

  @Test
  void readsWhatItWritesAndNoDamagedTimes() throws IOException {
    SolverTimes times = times(new Entry("a", use(0.25)), new Entry("b", null));
    ObjectNode json = Json.MAPPER.createObjectNode();
    assertThat(SolverTimes.readFrom(json)).isEqualTo(SolverTimes.NONE);
    times.writeTo(json);
    assertThat(SolverTimes.readFrom(Json.MAPPER.readTree(json.toString()))).isEqualTo(times);
    for (String damage : List.of("\"NaN\"", "-1", "null", "1e999")) {
      String text = json.toString().replace("0.25", damage);
      assertThat(SolverTimes.readFrom(Json.MAPPER.readTree(text))).isNull();
    }
  }

  /** A lone solver, which had another name then. */
  private static SpeedCheck.Result compare(
      CpuUse then, String measurements, boolean rolls, boolean isRight) {
    Deque<String> left = new ArrayDeque<>(Arrays.asList(measurements.split(" ", -1)));
    SpeedCheck.Stopwatch stopwatch =
        solver -> {
          String next = left.pop();
          return next.equals("-") ? null : use(Double.parseDouble(next));
        };
    SpeedCheck.Result result =
        new SpeedCheck(1.5, "old", then == null ? null : times(new Entry("was", then)), rolls)
            .compare(times(new Entry("a", stopwatch.measure(0))), name -> isRight, stopwatch);
    assertThat(left).isEmpty();
    return result;
  }

  private static CpuUse use(double seconds) {
    return new CpuUse(seconds, 4);
  }

  private static SolverTimes times(Entry... solvers) {
    return new SolverTimes(ROWS, List.of(solvers));
  }

  private static RowDigest digest(Case... cases) {
    return RowDigest.of(cases);
  }
}
