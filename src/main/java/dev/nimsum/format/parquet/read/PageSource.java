package dev.nimsum.format.parquet.read;

import java.io.IOException;

/** The stored bytes of column chunks, by their place in the file. */
interface PageSource {
  void readFully(long offset, byte[] into, int at, int length) throws IOException;
}
