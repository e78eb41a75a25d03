package dev.nimsum.job.sum;

import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.shuffle.KeyTable;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.shuffle.Texts;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Adds up partial sums by their keys, in bounded memory. */
final class SumTable {
  private final KeyTable table = new KeyTable();
  private final Records sums = table.entries();
  private final Rulebook rulebook;
  private final SumPacker packer;
  private final long room;
  private final ObjIntConsumer<Records> overflow;

  /** The note of a plain sum whose rows have different rules. */
  private int mixed;

  /**
   * By entry, the sums that are being added to as objects. Their entries have no note meanwhile,
   * and neither has one that has gone to the overflow.
   */
  private @Nullable PartialSum[] unpacked = {};

  private long unpackedBytes;
  private boolean hasLostEntries;

  /** Of each key, either all sums are added up, or all go to the {@code overflow} in order. */
  SumTable(Rulebook rulebook, Wording wording, long room, ObjIntConsumer<Records> overflow) {
    this.rulebook = rulebook;
    this.room = room;
    this.overflow = overflow;
    packer = new SumPacker(wording);
    clear();
  }

  void clear() {
    table.clear();
    mixed = packer.note(new PartialSum(), sums);
    unpacked = new PartialSum[0];
    unpackedBytes = 0;
    hasLostEntries = false;
  }

  int size() {
    return sums.size();
  }

  long bytes() {
    return sums.bytes() + unpackedBytes;
  }

  void addAll(Records in) {
    table.expect(in);
    addEach(in);
  }

  private void addEach(Records in) {
    for (int record = 0; record < in.size(); record++) {
      int entry = table.find(in, record);
      if (entry >= 0) {
        add(entry, in, record);
      } else if (table.isFull(room - unpackedBytes)) {
        overflow.accept(in, record);
      } else {
        table.add(entry, in, record);
      }
    }
  }

  private void add(int entry, Records in, int record) {
    if (!PartialSum.isPlain(sums, entry) || !PartialSum.isPlain(in, record)) {
      addInFull(entry, in, record);
      return;
    }
    sums.setValue(entry, sums.value(entry) ^ in.value(record));
    sums.setCount(entry, sums.count(entry) + in.count(record));
    int note = sums.note(entry);
    if (note != mixed && !sums.notes().areEqual(note, in.notes(), in.note(record))) {
      sums.setNote(entry, mixed);
    }
    sums.setPlace(entry, Math.min(sums.place(entry), in.place(record)));
  }

  private void addInFull(int entry, Records in, int record) {
    if (unpacked.length <= entry) {
      unpacked = Arrays.copyOf(unpacked, 2 * sums.size());
    }
    if (sums.note(entry) != Texts.EMPTY) {
      if (unpackedBytes > 0 && bytes() > room) {
        overflow.accept(sums, entry);
        hasLostEntries = true;
      } else {
        PartialSum sum = PartialSum.unpack(sums, entry);
        unpacked[entry] = sum;
        unpackedBytes += sum.bytes() + sums.notes().length(sums.note(entry));
      }
      sums.setNote(entry, Texts.EMPTY);
    }
    PartialSum sum = unpacked[entry];
    if (sum == null) {
      overflow.accept(in, record);
    } else {
      sum.add(PartialSum.unpack(in, record), rulebook);
    }
  }

  /** One sum for each key. They are good until the table is cleared, as it must be next. */
  Records finish() {
    for (int entry = 0; entry < unpacked.length; entry++) {
      PartialSum sum = unpacked[entry];
      if (sum != null) {
        packer.pack(sum, sums, entry);
      }
    }
    return hasLostEntries ? sums.select(entry -> sums.note(entry) != Texts.EMPTY) : sums;
  }
}
