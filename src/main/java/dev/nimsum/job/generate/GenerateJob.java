package dev.nimsum.job.generate;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import dev.nimsum.game.Game;
import dev.nimsum.game.Label;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.label.LabelJob;
import dev.nimsum.job.run.Pass;
import dev.nimsum.job.run.RowJob;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.PositionReader;
import dev.nimsum.read.Input;
import dev.nimsum.write.RowSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.broadcast.Broadcast;

/**
 * Writes generated rows without labels; with them, they are just the input of a {@link LabelJob}.
 */
public final class GenerateJob implements RowJob {
  @Override
  public String verb() {
    return "generated";
  }

  @Override
  public void write(Pass pass, Input input) throws IOException {
    Schema schema = input.schemas().keySet().iterator().next();
    int inFolderName = pass.target().isPartitioned() ? schema.names().indexOf("variant") : -1;
    Broadcast<Rulebook> rulebook = pass.jobRun().spark().broadcast(pass.rules());
    pass.setColumns(new Schema(without(schema.fields(), inFolderName)), Map.of(), input);
    pass.write(
        "generating",
        input.batches(),
        (batches, sink) -> {
          PositionReader positions = new PositionReader(ColumnChoices.BY_NAME, rulebook.value());
          while (batches.hasNext()) {
            Batch batch = batches.next();
            select(batch, positions, sink);
            sink.write(without(batch.columns(), inFolderName));
          }
        });
  }

  /** The summary counts the winners even so, which shows at once how one-sided a data set is. */
  private static void select(Batch batch, PositionReader positions, RowSink sink) {
    Label label = new Label();
    sink.countRead(batch.rows());
    positions.bind(batch);
    for (int row = 0; row < batch.rows(); row++) {
      Game game = positions.read(row);
      label.at(game, positions.piles(), positions.from(), positions.to()).solve(0);
      sink.select(row, game.variant(), label.firstWins());
    }
  }

  private static <T> List<T> without(List<T> items, int index) {
    List<T> rest = new ArrayList<>(items);
    if (index >= 0) {
      rest.remove(index);
    }
    return rest;
  }
}
