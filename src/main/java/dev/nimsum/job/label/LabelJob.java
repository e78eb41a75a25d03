package dev.nimsum.job.label;

import dev.nimsum.commit.OutputRequest;
import dev.nimsum.game.Moves;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.run.Delivery;
import dev.nimsum.job.run.ExitCode;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.TablePlanner;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.PositionReader;
import dev.nimsum.read.Input;
import dev.nimsum.read.InputWatch;
import dev.nimsum.read.Source;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.OutputSchema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Labels every row in one pass with no shuffle.
 *
 * @param keep the only input columns to keep, or null for all
 */
public record LabelJob(
    ColumnChoices choices, @Nullable List<String> keep, Moves moves, int maxMoves)
    implements Serializable {

  public ExitCode run(JobRun run, Source source, Rulebook rules, OutputRequest request)
      throws IOException {
    InputWatch watch = InputWatch.start(source.paths(), run.hadoop());
    try (Delivery delivery = Delivery.begin(run, request, source)) {
      Input input = source.open();
      OutputSchema layout =
          OutputSchema.of(
              input.schemas(), choices, keep, !delivery.isPartitioned(), LabelCells.types(moves));
      Broadcast<Rulebook> rulebook = TablePlanner.broadcast(run, input, choices, rules);
      delivery.write(
          "labeling",
          input.batches(),
          delivery.format(layout.schema(), layout.unchanged(), input),
          (batches, sink) -> {
            PositionReader positions = new PositionReader(choices, rulebook.value());
            BatchLabeler labeler = new BatchLabeler(positions, layout, moves, maxMoves, sink);
            while (batches.hasNext()) {
              labeler.label(batches.next());
            }
          });
      watch.finish();
      return delivery.commit();
    } catch (Exception failure) {
      watch.explain(failure);
      throw failure;
    }
  }
}
