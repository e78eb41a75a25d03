package dev.nimsum.parquet;

import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** The scratch space in which the columns of one file take turns to build and compress a page. */
final class PageCompressor {
  final CompressionCodecName codec;
  private final Bytes page = new Bytes();
  private final Bytes compressed = new Bytes();

  PageCompressor(CompressionCodecName codec) {
    this.codec = codec;
  }

  Bytes emptyPage() {
    page.size = 0;
    return page;
  }

  BytesInput compress(Bytes plain) throws IOException {
    compressed.size = 0;
    Codecs.compress(codec, plain, compressed);
    return BytesInput.from(Arrays.copyOf(compressed.array, compressed.size));
  }
}
