package dev.nimsum.cli.process;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.management.JMException;
import javax.management.ObjectName;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/**
 * Shortens a job's start, on a core that would idle while Spark starts. Under {@code spark-submit}
 * the JVM is running before nimsum is, so it can be given no flags. Without this, a short job takes
 * 1.16 times as long (docs/reference/performance.md, "Fast paths").
 */
final class WarmUp {
  /**
   * Loading classes, shipping tasks, weighing parcels and indexing pages make much code look hot
   * that takes little time. The optimizing compiler would spend seconds on it, while the job's
   * loops wait their turn.
   */
  private static final String START_UP =
      """
      jdk/internal/loader/*.* java/util/jar/*.* java/util/zip/ZipFile*.*
      java/net/URL*.* sun/net/www/*.* sun/net/util/*.*
      java/lang/Class*.* java/lang/invoke/*.* sun/invoke/*.*
      jdk/internal/org/objectweb/*.* org/apache/xbean/*.* java/io/Object*.*
      org/apache/hadoop/conf/*.* org/apache/hadoop/shaded/com/ctc/*.*
      org/apache/parquet/hadoop/ParquetFileWriter.* org/apache/parquet/internal/column/*.*
      org/apache/parquet/format/*.* shaded/parquet/org/apache/thrift/*.*
      org/apache/spark/util/SizeEstimator*.* org/apache/spark/util/NextIterator.*
      scala/collection/immutable/Range.foreach*
      """;

  /**
   * These run once for a batch, a page or a parcel, and only call the loops. The optimizing
   * compiler would compile those again inside each.
   */
  static final String PER_BATCH =
      """
      */SplitBatches.* */RowGroupReader.* */PageStream.* */PageDecoder.*
      */ColumnChunkReader.read */ColumnChunkReader.fill */ColumnChunkReader.nextBlock
      */PositionReader.bind */PositionReader.forEachGame */PileReader.bind
      */GameGroups.bind */GameGroups.group */BatchLabeler.label* */RowProjector.columns
      */RowSink.write* */RowSink.lambda* */RowFitter.* */Partitions.split* */Partitions.write
      */PartFiles.* */ParquetBatchWriter.* */ColumnChunkWriter.add* */ColumnChunkWriter.take
      */ColumnChunkWriter.endPage */ColumnChunkWriter.drainTo
      */ByteArrayEncoder.take */NumberEncoder.write */PageCompressor.*
      */Iterators$1.* */Exchange$Sender.* */Inbox.* */Parcel.open */Outbox.addAll */Outbox.nextParcel
      */BucketReplier.next */SumTable.addAll */VerdictFile.write
      """;

  private WarmUp() {}

  /** It changes the whole JVM, so it is only for one that runs nothing but this command. */
  static void start() {
    Thread thread = new Thread(WarmUp::run, "nimsum-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  private static void run() {
    try {
      directCompiler();
      for (Class<?> slowToLoad :
          List.of(ParquetMetadata.class, ParquetMetadataConverter.class, ParquetFileWriter.class)) {
        MethodHandles.lookup().ensureInitialized(slowToLoad);
      }
    } catch (IOException | JMException | IllegalAccessException | RuntimeException e) {
      // Not every JVM takes directives, and the job needs none of this.
    }
  }

  private static String quoted(String patterns) {
    return '"' + patterns.strip().replaceAll("\\s+", "\",\"") + '"';
  }

  /** What {@code jcmd Compiler.directives_add} does. */
  private static void directCompiler() throws IOException, JMException {
    Path file = Files.createTempFile("nimsum-", ".json");
    try {
      Files.writeString(
          file,
          """
          [{match: [%s], c2: {Exclude: true}},
           {match: [%s], c2: {Exclude: true}, c1: {inline: "-*.*"}}]
          """
              .formatted(quoted(START_UP), quoted(PER_BATCH)));
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              "compilerDirectivesAdd",
              new Object[] {new String[] {'"' + file.toString() + '"'}},
              new String[] {String[].class.getName()});
    } finally {
      Files.delete(file);
    }
  }
}
