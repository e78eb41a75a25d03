package dev.nimsum.job.sum;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.job.run.Pass;
import dev.nimsum.job.shuffle.Findings;
import dev.nimsum.job.shuffle.Lookup;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.read.Input;
import dev.nimsum.write.RowSink;
import java.io.IOException;
import java.util.BitSet;
import java.util.Objects;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** Rejects the rows of the keys whose sums could not be labeled, in the order of the input. */
final class BadKeys {
  private BadKeys() {}

  static void reject(Pass pass, Input given, JavaRDD<Records> sums, SumReader.Plan plan)
      throws IOException {
    Input input = given.inFixedOrder();
    pass.write(
        "listing rejects",
        new Lookup(sums.map(BadKeys::faults), () -> new SumReader(plan)::readKeys, false)
            .join(
                input.batches(),
                input.narrowed().apply(plan.key().names(input.schemas())),
                pass.jobRun().spark().emptyRDD()),
        (only, sink) -> {
          Lookup.Task task = only.next();
          SumReader reader = new SumReader(plan);
          while (task.batches().hasNext()) {
            reject(task.batches().next(), task.findings(), reader, sink);
          }
          task.findings().finish();
        });
  }

  /** A row with no key has a fault of its own, so it need not be told one. */
  private static Records faults(Records sums) {
    Records faults =
        sums.select(
            sum ->
                !PartialSum.isPlain(sums, sum)
                    && sums.count(sum) > 0
                    && !SumKeys.isMissing(sums, sum)
                    && PartialSum.unpack(sums, sum).fault != null);
    for (int fault = 0; fault < faults.size(); fault++) {
      faults.setCount(fault, 1);
    }
    return faults;
  }

  private static void reject(Batch batch, Findings findings, SumReader reader, RowSink sink)
      throws IOException {
    findings.bind(batch, reader::readKeys);
    BitSet rows = new BitSet();
    @Nullable Rejection[] ofKey = new Rejection[batch.rows()];
    for (int row = 0; row < batch.rows(); ) {
      for (int end = findings.reach(row); row < end; row++) {
        int reply = findings.replyTo(row);
        if (reply >= 0 && findings.replyAfter(reply) >= 0) {
          throw SumKeys.uncertain(
              Message.of("%s, whose fields fit more than one key", batch.origin().place(row)));
        }
        ofKey[row] = reply < 0 ? null : PartialSum.unpack(findings.replies(), reply).fault;
        rows.set(row, reply >= 0 || SumKeys.isMissing(findings.keys(), row));
      }
    }
    if (!rows.isEmpty()) {
      reader.examine(batch, findings.keys(), rows::get);
    }
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      Rejection own = reader.fault(row);
      sink.reject(batch, row, own != null ? own : Objects.requireNonNull(ofKey[row]));
    }
  }
}
