package dev.nimsum.job.label;

import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.run.Pass;
import dev.nimsum.job.run.RowJob;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Input;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.schema.OutputSchema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Labels every row in one pass with no shuffle.
 *
 * @param keep the only input columns to keep, or null for all
 * @param partitionBy the columns that the user has named to partition by
 * @param columns the label columns to add; {@code generate} may ask for none
 */
public record LabelJob(
    ColumnChoices choices,
    @Nullable List<String> keep,
    List<String> partitionBy,
    List<LabelColumn> columns,
    int maxMoves)
    implements RowJob, Serializable {

  @Override
  public String verb() {
    return columns.isEmpty() ? "generated" : "labeled";
  }

  @Override
  public void write(Pass pass, Input input) throws IOException {
    OutputSchema output =
        OutputSchema.of(
            input.schemas(),
            choices,
            keep,
            partitionBy,
            LabelCells.types(columns),
            pass.jobRun().terminal()::warn);
    Broadcast<Rulebook> rulebook = pass.broadcastRules(input, choices);
    pass.setColumns(output.schema(), output.unchanged(), input);
    pass.write(
        "labeling",
        input.batches(),
        (batches, sink) -> {
          BatchLabeler labeler = new BatchLabeler(this, rulebook.value(), output, sink);
          while (batches.hasNext()) {
            labeler.label(batches.next());
          }
        });
  }
}
