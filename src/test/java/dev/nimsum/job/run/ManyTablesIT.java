package dev.nimsum.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Duck;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A real process with a 1 GiB heap, on rows that go round 100 tables of four million values. */
@EnabledIfSystemProperty(named = "memory", matches = "all", disabledReason = "takes minutes")
class ManyTablesIT {
  private static final int SETS = 100;
  private static final int PILES = 3_900_000;

  @TempDir Path folder;

  @Test
  void interleavedSetsAreLabeledInOneGibibyte() throws Exception {
    Random random = new Random(1);
    List<List<String>> rounds = new ArrayList<>();
    for (int round = 0; round < 10; round++) {
      rounds.add(new ArrayList<>());
    }
    for (int set = 0; set < SETS; set++) {
      int[] moves = {random.nextInt(1, 51), random.nextInt(1000, 990_000), 1_000_000 - set};
      byte[] values = plainMex(moves);
      for (List<String> round : rounds) {
        int pile = PILES - random.nextInt(1, 100);
        round.add(
            "subtraction,%d %d %d,%d,%d"
                .formatted(moves[0], moves[1], moves[2], pile, values[pile]));
      }
    }
    List<String> lines = new ArrayList<>(List.of("variant,params,piles,expected"));
    rounds.forEach(lines::addAll);
    Path input = Files.write(folder.resolve("in.csv"), lines);
    Path output = folder.resolve("out");

    SmallHeap.run(folder, 0, List.of("label", "--input=" + input, "--output=" + output));

    assertThat(
            Duck.difference(
                "SELECT expected::BIGINT, expected::BIGINT FROM read_csv('" + input + "')",
                "SELECT expected::BIGINT, grundy FROM " + Duck.scan(output)))
        .isEmpty();
  }

  private static byte[] plainMex(int[] moves) {
    byte[] values = new byte[PILES];
    for (int pile = 0; pile < PILES; pile++) {
      int reached = 0;
      for (int move : moves) {
        reached |= move <= pile ? 1 << values[pile - move] : 0;
      }
      values[pile] = (byte) Integer.numberOfTrailingZeros(~reached);
    }
    return values;
  }
}
