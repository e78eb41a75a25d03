package dev.nimsum.job.sum;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Terminal;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Pass;
import dev.nimsum.job.run.RowJob;
import dev.nimsum.job.shuffle.Exchange;
import dev.nimsum.job.shuffle.Places;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.FieldPath;
import dev.nimsum.read.Input;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.schema.UniqueNames;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.Type;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Labels sums: the rows that share a key are one game. Each task reduces its rows first, and the
 * shuffle carries only small partial sums. Only if some key is bad is the input read again, to list
 * that key's rows as rejects.
 */
public record SumJob(ColumnChoices choices, String key, @Nullable String stepColumn)
    implements RowJob, Serializable {

  @Override
  public void write(Pass pass, Input input) throws IOException {
    JobRun run = pass.jobRun();
    SumKeys.Key keyed = SumKeys.Key.of(input.schemas(), key);
    if (stepColumn != null) {
      input
          .schemas()
          .forEach((s, file) -> new ColumnFinder(s, file).named(stepColumn, Setting.STEP_COLUMN));
    }

    pass.setColumns(
        schema(inOutput(keyed.type(), input), run.terminal()),
        keyed.places(input.schemas()),
        input);
    Broadcast<Rulebook> rulebook = pass.broadcastRules(input, choices);
    Wording wording = run.terminal().wording();
    SumReader.Plan plan = new SumReader.Plan(this, keyed, rulebook, wording);
    SumShuffle shuffle = new SumShuffle(rulebook, wording);
    JavaRDD<Records> groups =
        shuffle.reduce(Places.read(input.batches(), () -> new SumReader(plan)::read));
    JavaRDD<Records> sums =
        stepColumn == null ? groups : shuffle.reduce(groups.map(shuffle::leaveFlights));
    if (pass.target().isSingleStream()) {
      pass.write(
          "summing",
          Exchange.byPlace(
              sums.map(some -> some.select(sum -> some.count(sum) > 0)),
              input.batches().getNumPartitions()),
          (only, sink) ->
              new SumWriter(keyed.type(), rulebook.value(), sink).writeInOrder(only.next()));
    } else {
      pass.write(
          "summing",
          sums,
          (all, sink) -> new SumWriter(keyed.type(), rulebook.value(), sink).writeAll(all));
    }
    run.summary().put("games", pass.counts().written());

    if (pass.counts().labeled() < pass.counts().read()) {
      BadKeys.reject(pass, input, sums, plan);
    }
  }

  private Type inOutput(Type keyType, Input input) {
    return input.schemas().keySet().stream().allMatch(file -> file.isNested(file.placeOf(key)))
        ? ColumnTypes.renamed(keyType, FieldPath.inOutput(keyType.getName()))
        : keyType;
  }

  private static Schema schema(Type keyType, Terminal terminal) {
    List<Type> labels = LabelCells.types(SumWriter.LABELS);
    String name = new UniqueNames(List.of(), labels, terminal::warn).free(keyType);
    List<Type> fields = new ArrayList<>(List.of(ColumnTypes.renamed(keyType, name)));
    fields.add(ColumnTypes.text("variant"));
    fields.add(ColumnTypes.text("params"));
    fields.addAll(labels);
    return new Schema(fields);
  }
}
