package dev.nimsum.job.sum;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Terminal;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Pass;
import dev.nimsum.job.run.RowJob;
import dev.nimsum.job.shuffle.Buckets;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.read.Input;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.RejectFile;
import dev.nimsum.write.schema.UniqueNames;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.Type;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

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

    pass.setColumns(schema(keyed.type(), run.terminal()), keyed.places(input.schemas()), input);
    Broadcast<Rulebook> rulebook = pass.broadcastRules(input, choices);
    Buckets byKey =
        new Buckets(Math.max(input.batches().getNumPartitions(), run.spark().defaultParallelism()));
    JavaPairRDD<Object, PartialSum> sums =
        sum(input.batches(), keyed, rulebook, byKey, run.terminal().wording())
            .filter(sum -> sum._2().rows > 0);
    pass.write(
        "summing",
        pass.target().isSingleStream()
            ? sums.mapToPair(sum -> new Tuple2<>(sum._2().firstSeen, sum)).sortByKey().values()
            : sums.map(sum -> sum),
        (games, sink) -> new SumWriter(keyed.type(), rulebook.value(), sink).writeAll(games));
    run.summary().put("games", pass.counts().written());

    if (pass.counts().labeled() < pass.counts().read()) {
      BadKeys.requireCertain(sums);
      pass.write(
          "listing rejects",
          BadKeys.rows(run, input.batches(), sums, () -> reader(keyed, rulebook)),
          (rejects, sink) -> {
            while (rejects.hasNext()) {
              Tuple2<RejectFile.Row, Rejection> reject = rejects.next();
              sink.reject(reject._1(), reject._2());
            }
          });
    }
  }

  private SumReader reader(SumKeys.Key keyed, Broadcast<Rulebook> rulebook) {
    return new SumReader(this, keyed, rulebook.value());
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

  private JavaPairRDD<Object, PartialSum> sum(
      JavaRDD<Batch> batches,
      SumKeys.Key keyed,
      Broadcast<Rulebook> rulebook,
      Buckets byKey,
      Wording wording) {
    JavaPairRDD<Object, PartialSum> groups =
        SumShuffle.reduce(batches, () -> reader(keyed, rulebook)::read, byKey, rulebook, wording);
    if (stepColumn == null) {
      return groups;
    }
    return SumShuffle.reduce(
        groups.map(group -> group),
        () ->
            (group, sums) ->
                sums.accept(
                    group._1() instanceof SumReader.Flight flight ? flight.key() : group._1(),
                    group._2().forgetSteps()),
        byKey,
        rulebook,
        wording);
  }
}
