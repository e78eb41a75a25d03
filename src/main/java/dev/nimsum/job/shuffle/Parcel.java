package dev.nimsum.job.shuffle;

import java.nio.ByteBuffer;

/** The format in which {@link Records} travel: their packing, their texts and their bytes. */
@SuppressWarnings("ByteBufferBackingArray") // It allocates the buffers.
final class Parcel {
  private Parcel() {}

  /** Of records that are packed already. */
  static byte[] of(Packing packing, byte[] packed, int first, int count, Records texts) {
    ByteBuffer out = start(packing, count, texts);
    return out.put(packed, first * packing.stride(), count * packing.stride()).array();
  }

  /** Of at least one record. */
  static byte[] of(Records records) {
    Packing packing =
        Packing.startingWith(records)
            .widened(records, records.keyTexts().size() - 1, records.notes().size() - 1);
    ByteBuffer out = start(packing, records.size(), records);
    for (int record = 0; record < records.size(); record++) {
      packing.write(
          records.words(), record, out.array(), out.position() + record * packing.stride());
    }
    return out.array();
  }

  private static ByteBuffer start(Packing packing, int count, Records texts) {
    ByteBuffer out =
        ByteBuffer.allocate(
            Packing.HEADER_BYTES
                + texts.keyTexts().packedBytes()
                + texts.notes().packedBytes()
                + Integer.BYTES
                + count * packing.stride()
                + Long.BYTES);
    packing.writeHeader(out);
    texts.keyTexts().pack(out);
    texts.notes().pack(out);
    return out.putInt(count);
  }

  /** Replaces the records. */
  static void open(byte[] parcel, Records records) {
    ByteBuffer in = ByteBuffer.wrap(parcel);
    Packing packing = Packing.readHeader(in);
    records.clear();
    records.keyTexts().unpack(in);
    records.notes().unpack(in);
    int count = in.getInt();
    records.unpack(packing, parcel, in.position(), count);
  }
}
