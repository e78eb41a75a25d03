package dev.nimsum.job.sum;

import com.esotericsoftware.kryo.io.Output;
import dev.nimsum.error.Wording;
import dev.nimsum.job.shuffle.Records;

/** Stores partial sums as records. Their faults become text, in the run's wording. */
final class SumPacker {
  private final Output note = new Output(64, -1);
  private final Wording wording;

  SumPacker(Wording wording) {
    this.wording = wording;
  }

  /** The number of a sum's note among those of the records. */
  int note(PartialSum sum, Records sums) {
    note.setPosition(0);
    sum.pack(note, wording);
    return sums.notes().share(note);
  }

  /** Sets all of a record but its key. */
  void pack(PartialSum sum, Records sums, int record) {
    sums.setNote(record, note(sum, sums));
    sum.packNumbers(sums, record);
  }
}
