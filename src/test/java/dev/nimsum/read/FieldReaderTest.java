package dev.nimsum.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Split;
import dev.nimsum.format.parquet.read.ParquetFile;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fields that cannot be null themselves, as parquet-java writes them for Avro or Protobuf. */
class FieldReaderTest {
  private static final MessageType TYPE =
      MessageTypeParser.parseMessageType(
          """
          message m {
            optional group a { required int32 n; repeated int64 piles; }
            required group b { required int64 n; }
          }
          """);

  @TempDir java.nio.file.Path folder;

  @Test
  void aNullStructIsNeitherZeroNorAnEmptyList() throws IOException {
    Path file = new Path(folder.resolve("in.parquet").toUri());
    try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(file).withType(TYPE).build()) {
      writer.write(row(1));
      Group empty = row(2);
      empty.addGroup("a").append("n", 0);
      writer.write(empty);
      Group full = row(3);
      full.addGroup("a").append("n", 7).append("piles", 4L).append("piles", 5L);
      writer.write(full);
    }
    try (BatchReader reader = splitOf(file).open(new Configuration())) {
      Batch batch =
          new FieldReader(List.of("a.n", "a.piles", "b.n"))
              .read(Objects.requireNonNull(reader.next()));
      assertThat(batch.columns().subList(2, 5))
          .map(FieldReaderTest::cells)
          .containsExactly("[null, 0, 7]", "[null, [], [4, 5]]", "[1, 2, 3]");
    }
  }

  private static Group row(long n) {
    Group row = new SimpleGroup(TYPE);
    row.addGroup("b").append("n", n);
    return row;
  }

  private static Split splitOf(Path file) throws IOException {
    FileSystem disk = file.getFileSystem(new Configuration());
    try (FSDataInputStream input = disk.open(file)) {
      return Objects.requireNonNull(ParquetFile.readWhole(disk.getFileStatus(file), input))
          .rowGroups()
          .get(0);
    }
  }

  private static String cells(Column column) {
    return IntStream.range(0, 3).mapToObj(column::get).toList().toString();
  }
}
