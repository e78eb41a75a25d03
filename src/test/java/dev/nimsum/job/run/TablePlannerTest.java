package dev.nimsum.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.error.Setting;
import dev.nimsum.error.Terminal;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.testing.Inputs;
import dev.nimsum.testing.SharedSpark;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.SerializationUtils;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablePlannerTest {
  @TempDir Path folder;

  @Test
  void executorsGetTheTablesThatTheFirstRowsNeed() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("in.csv"),
            "variant,piles\ngrundy,7 900\nnim,x\nsubtraction:squares,50\nofficers,60000\ngrundy,1000\n");

    JobRun run =
        new JobRun(
            SharedSpark.context(),
            new Summary("label", List.of(), Setting::key, null),
            new Unwatched(),
            0);
    Rulebook rules = new Rulebook();

    TablePlanner.keepCommonTables(run, Inputs.open(file), ColumnChoices.BY_NAME, rules);

    Rulebook received = SerializationUtils.clone(rules);
    Map.of("grundy", 1000, "subtraction:squares", 50, "officers", 60_000)
        .forEach(
            (game, pile) ->
                assertThat(received.find(game, null).table().current().covers(pile))
                    .as(game)
                    .isTrue());
    assertThat(received.find("kayles", null).table().current().size()).isZero();
  }

  private static final class Unwatched implements Terminal {
    @Override
    public Wording wording() {
      return Setting::key;
    }

    @Override
    public void note(String message) {
      Assertions.fail(message);
    }

    @Override
    public boolean isInteractive() {
      return false;
    }

    @Override
    public void showProgress(String line) {}

    @Override
    public OutputStream openRows() {
      return OutputStream.nullOutputStream();
    }

    @Override
    public OutputStream rejects() {
      return OutputStream.nullOutputStream();
    }
  }
}
