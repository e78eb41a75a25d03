package dev.nimsum.solve.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SearchProgressTest {
  @Test
  void speaksLessOftenAsSearchesGoOnAndStartsAgainAfterAPause() {
    SearchProgress progress = new SearchProgress();
    List<String> lines = new ArrayList<>();
    progress.use(lines::add);
    Search.Task task = new Search.Task("kayles", null, Search.Question.PLIES, false, 4096);
    long start = System.nanoTime() + TimeUnit.HOURS.toNanos(1);
    for (int second = 0; second < 306; second += second == 200 ? 100 : 1) {
      progress.note(start + TimeUnit.SECONDS.toNanos(second), task, "[9]", 1000L + second);
    }
    assertThat(lines.get(0))
        .isEqualTo("searching for 5 s, now kayles at [9]: 1,005 positions of at most 4,096");
    assertThat(lines)
        .map(line -> line.split(" ", -1)[2])
        .containsExactly("5", "10", "20", "40", "80", "140", "200", "5");
  }
}
