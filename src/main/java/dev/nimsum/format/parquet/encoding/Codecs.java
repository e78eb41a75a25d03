package dev.nimsum.format.parquet.encoding;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ParquetDecodingException;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/**
 * Compresses pages from array to array. The common codecs are called directly, because parquet-java
 * reaches them through Hadoop's streams, which copy each page several times.
 */
public final class Codecs {
  private static final int ZSTD_LEVEL = 3;

  private Codecs() {}

  public static void decompress(
      CompressionCodecName codec, boolean holdsLongs, PageCursor input, byte[] into, int size)
      throws IOException {
    byte[] bytes = input.bytes;
    int length = input.remaining();
    int from = input.take(length);
    long actual =
        switch (codec) {
          // Snappy's native code trusts the size in the data, so that is compared first.
          case SNAPPY ->
              holdsLongs
                  ? SnappyDecoder.decompress(new PageCursor(bytes, from, from + length), into, size)
                  : Snappy.uncompressedLength(bytes, from, length) == size
                      ? Snappy.uncompress(bytes, from, length, into, 0)
                      : -1;
          case ZSTD -> Zstd.decompressByteArray(into, 0, size, bytes, from, length);
          case LZ4_RAW -> lz4().decompress(bytes, from, length, into, 0, size);
          case LZ4 -> oldLz4(bytes, from, length, into, size);
          case GZIP ->
              drain(
                  new GZIPInputStream(new ByteArrayInputStream(bytes, from, length), 1 << 16),
                  into,
                  size);
          case BROTLI ->
              drain(
                  new BrotliInputStream(new ByteArrayInputStream(bytes, from, length)), into, size);
          default -> throw new UnsupportedFeature("pages compressed with " + codec);
        };
    if (actual != size) {
      throw new ParquetDecodingException("a page does not unpack to its stated size");
    }
  }

  private static int drain(InputStream stream, byte[] into, int size) throws IOException {
    try (stream) {
      return stream.readNBytes(into, 0, size) + (stream.read() < 0 ? 0 : 1);
    }
  }

  private static LZ4SafeDecompressor lz4() {
    return LZ4Factory.safeInstance().safeDecompressor();
  }

  /**
   * Under this one name, fastparquet writes a bare block, and parquet-java Hadoop's frames: each is
   * an unpacked size and then blocks behind their lengths.
   */
  private static int oldLz4(byte[] page, int from, int length, byte[] into, int size) {
    try {
      ByteBuffer frames = ByteBuffer.wrap(page, from, length);
      int written = 0;
      while (frames.hasRemaining()) {
        for (int end = Math.addExact(written, frames.getInt()); written < end; ) {
          int blockLength = frames.getInt();
          int block = frames.position();
          frames.position(block + blockLength);
          written += lz4().decompress(page, block, blockLength, into, written, size - written);
        }
      }
      if (written == size) {
        return size;
      }
    } catch (RuntimeException notFrames) {
      // Only trying tells the two apart.
    }
    return lz4().decompress(page, from, length, into, 0, size);
  }

  /** Appends the compressed page to {@code out}. */
  static void compress(CompressionCodecName codec, PageBuffer page, PageBuffer out)
      throws IOException {
    switch (codec) {
      case UNCOMPRESSED -> out.add(page.array, 0, page.size);
      case SNAPPY -> {
        byte[] into = out.reserve(Snappy.maxCompressedLength(page.size));
        out.size += Snappy.compress(page.array, 0, page.size, into, out.size);
      }
      case ZSTD -> {
        int room = Math.toIntExact(Zstd.compressBound(page.size));
        byte[] into = out.reserve(room);
        out.size +=
            (int)
                Zstd.compressByteArray(into, out.size, room, page.array, 0, page.size, ZSTD_LEVEL);
      }
      default -> {
        CompressionCodecFactory factory = library();
        try {
          BytesInput plain = BytesInput.from(page.array, 0, page.size);
          byte[] compressed = factory.getCompressor(codec).compress(plain).toByteArray();
          out.add(compressed, 0, compressed.length);
        } finally {
          factory.release();
        }
      }
    }
  }

  public static CodecFactory library() {
    return new CodecFactory(new Configuration(false), 1 << 16);
  }
}
