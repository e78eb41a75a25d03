package dev.nimsum.job;

import dev.nimsum.game.Rulebook;
import dev.nimsum.input.Input;
import dev.nimsum.input.InputWatch;
import dev.nimsum.input.Source;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.PositionReader;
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

  public ExitCode run(Run run, Source source, Rulebook rules, OutputRequest request)
      throws IOException {
    InputWatch watch = InputWatch.start(source.paths(), run.hadoop());
    try (Delivery delivery = Delivery.begin(run, request, source)) {
      Input input = source.open();
      Layout layout =
          Layout.of(
              input.schemas(), choices, keep, !delivery.isPartitioned(), LabelColumns.types(moves));
      Broadcast<Rulebook> rulebook = Survey.broadcast(run, input, choices, rules);
      delivery.write(
          "labeling",
          input.batches(),
          delivery.format(layout.schema(), layout.unchanged(), input),
          (batches, sink) -> {
            PositionReader positions = new PositionReader(choices, rulebook.value());
            Labeler labeler = new Labeler(positions, layout, moves, maxMoves, sink);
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
