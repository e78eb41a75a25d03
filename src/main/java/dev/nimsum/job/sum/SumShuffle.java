package dev.nimsum.job.sum;

import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.shuffle.Exchange;
import dev.nimsum.job.shuffle.Inbox;
import dev.nimsum.job.shuffle.Iterators;
import dev.nimsum.job.shuffle.Records;
import java.io.Serializable;
import java.util.Iterator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the partial sums of each key. A task first adds up those that it meets within a short
 * while, so that a common key is shuffled seldom.
 */
record SumShuffle(Broadcast<Rulebook> rulebook, Wording wording) implements Serializable {
  private static final int PASSED_FOR_EACH_TRIED = 50;

  /** The result has each key once. One that only malformed rows may have has a count of 0. */
  JavaRDD<Records> reduce(JavaRDD<Records> sums) {
    long room = Exchange.room(sums) / 4;
    return Exchange.byKey(
            sums.mapPartitions(own -> Iterators.of(new Combiner(own, this, room))),
            sums.getNumPartitions())
        .flatMap(this::addUp);
  }

  private Iterator<Records> addUp(Inbox inbox) {
    SumTable table = new SumTable(rulebook.value(), wording, inbox.room(), inbox::setAside);
    return Iterators.of(
        () -> {
          if (!inbox.nextBucket()) {
            return null;
          }
          table.clear();
          for (Records in = inbox.next(); in != null; in = inbox.next()) {
            table.addAll(in);
          }
          return table.finish();
        });
  }

  /** Gives the sums of flights their keys back, once no step can be found twice. */
  Records leaveFlights(Records sums) {
    SumPacker packer = new SumPacker(wording);
    for (int sum = 0; sum < sums.size(); sum++) {
      if (SumKeys.leaveFlight(sums, sum)) {
        packer.pack(PartialSum.unpack(sums, sum).forgetSteps(), sums, sum);
      }
    }
    return sums;
  }

  private static final class Combiner implements Iterators.Maker<Records> {
    private final Iterator<Records> sums;
    private final SumTable table;
    private final long room;

    /** Where nearly every key is new, adding up gains nothing, and is left out for so many sums. */
    private long sumsToPass;

    Combiner(Iterator<Records> sums, SumShuffle shuffle, long room) {
      this.sums = sums;
      this.room = room;
      // It is weighed after each batch, so nothing need overflow.
      table =
          new SumTable(
              shuffle.rulebook.value(),
              shuffle.wording,
              Long.MAX_VALUE,
              (records, sum) -> {
                throw new IllegalStateException();
              });
    }

    @Override
    public @Nullable Records next() {
      if (!sums.hasNext()) {
        return null;
      }
      if (sumsToPass > 0) {
        Records passed = sums.next();
        sumsToPass -= passed.size();
        return passed;
      }
      table.clear();
      long added = 0;
      do {
        Records more = sums.next();
        table.addAll(more);
        added += more.size();
      } while (table.bytes() < room && sums.hasNext());
      sumsToPass = table.size() > 0.8 * added ? PASSED_FOR_EACH_TRIED * added : 0;
      return table.finish();
    }
  }
}
