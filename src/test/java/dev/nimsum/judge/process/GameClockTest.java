package dev.nimsum.judge.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GameClockTest {
  private static final long MILLISECOND = 1_000_000;

  @ParameterizedTest
  @CsvSource({
    "5000, 1, 100, false", // a quick solver on a busy machine
    "5000, 1, 4000, true", // one that works a little for each move
    "20, 100, 0, true", // one that sleeps
    "9, 100, 4000, false", // one with several threads
  })
  void aSecondIsUpOnlyForASlowSolver(int lines, long waitMillis, long cpuMillis, boolean isUp) {
    GameClock clock = new GameClock(() -> cpuMillis * MILLISECOND, Duration.ofSeconds(1));
    for (int line = 0; line < lines; line++) {
      clock.add(waitMillis * MILLISECOND, false);
    }
    assertThat(clock.isUp()).isEqualTo(isUp);
    clock.add(0, true);
    assertThat(clock.isUp()).isEqualTo(isUp);
  }
}
