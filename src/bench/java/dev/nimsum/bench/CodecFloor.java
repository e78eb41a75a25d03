package dev.nimsum.bench;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.xerial.snappy.Snappy;

/** The least that a job which rewrites every page pays: read, Snappy out, Snappy in, write. */
public final class CodecFloor {
  private static final ThreadLocal<CodecFloor> WORKER = ThreadLocal.withInitial(CodecFloor::new);

  private byte[] chunk = new byte[0];
  private byte[] plain = new byte[0];
  private byte[] packed = new byte[0];

  private CodecFloor() {}

  /** Prints the job's seconds. Arguments: workload, input, output. */
  public static void main(String[] arguments) throws Exception {
    Path output = Files.createDirectories(Path.of(arguments[2]));
    List<Callable<Path>> tasks = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of(arguments[1]))) {
      for (Path file : files.toList()) {
        for (RowGroup group : rowGroups(file)) {
          Path target = output.resolve("pages-" + tasks.size());
          tasks.add(() -> WORKER.get().rewrite(file, group, target));
        }
      }
    }
    // Footers and the loading of libraries are no part of the floor.
    Snappy.getNativeLibraryVersion();
    long start = System.nanoTime();
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      for (Future<Path> task : pool.invokeAll(tasks)) {
        task.get();
      }
    } finally {
      pool.shutdown();
    }
    System.out.println((System.nanoTime() - start) / 1e9);
  }

  private static List<RowGroup> rowGroups(Path file) throws IOException {
    try (RandomAccessFile input = new RandomAccessFile(file.toFile(), "r")) {
      long footerEnd = input.length() - 8;
      input.seek(footerEnd);
      byte[] footer = new byte[Integer.reverseBytes(input.readInt())];
      input.seek(footerEnd - footer.length);
      input.readFully(footer);
      return Util.readFileMetaData(new ByteArrayInputStream(footer)).getRow_groups();
    }
  }

  private Path rewrite(Path file, RowGroup group, Path target) throws IOException {
    try (RandomAccessFile input = new RandomAccessFile(file.toFile(), "r");
        OutputStream output = Files.newOutputStream(target)) {
      for (ColumnChunk column : group.getColumns()) {
        ColumnMetaData about = column.getMeta_data();
        int size = Math.toIntExact(about.getTotal_compressed_size());
        chunk = atLeast(chunk, size);
        input.seek(
            about.isSetDictionary_page_offset()
                ? about.getDictionary_page_offset()
                : about.getData_page_offset());
        input.readFully(chunk, 0, size);
        rewritePages(size, output);
      }
    }
    return target;
  }

  private void rewritePages(int size, OutputStream output) throws IOException {
    ByteArrayInputStream pages = new ByteArrayInputStream(chunk, 0, size);
    while (pages.available() > 0) {
      PageHeader page = Util.readPageHeader(pages);
      int stored = page.getCompressed_page_size();
      plain = atLeast(plain, page.getUncompressed_page_size());
      int length = Snappy.uncompress(chunk, size - pages.available(), stored, plain, 0);
      packed = atLeast(packed, Snappy.maxCompressedLength(length));
      output.write(packed, 0, Snappy.compress(plain, 0, length, packed, 0));
      pages.skipNBytes(stored);
    }
  }

  private static byte[] atLeast(byte[] buffer, int size) {
    return buffer.length >= size ? buffer : new byte[size + size / 8];
  }
}
