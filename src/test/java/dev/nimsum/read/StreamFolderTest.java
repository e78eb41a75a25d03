package dev.nimsum.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A folder that Spark Structured Streaming wrote, with the files of an attempt that failed. */
class StreamFolderTest {
  @TempDir static Path original;
  @TempDir Path folder;
  private Path copy;

  private static void stream(SparkSession session) throws Exception {
    session
        .readStream()
        .option("maxFilesPerTrigger", 1)
        .schema("pile LONG, day STRING")
        .csv(original.resolve("source").toString())
        .writeStream()
        .partitionBy("day")
        .option("checkpointLocation", original.resolve("checkpoint").toString())
        .trigger(Trigger.AvailableNow())
        .start(original.resolve("the sink").toString())
        .awaitTermination();
  }

  /** Batch 2 is compacted. Batch 3 runs twice, as after a crash just before its commit. */
  @BeforeAll
  static void writeStream() throws Exception {
    Path source = Files.createDirectory(original.resolve("source"));
    for (int pile = 1; pile <= 4; pile++) {
      Files.writeString(source.resolve(pile + ".csv"), "%d,a\n1%d,b:c\n".formatted(pile, pile));
    }
    Cli.run("generate", "--variant=nim", "--rows=1", "--output=-").exits(0);
    SparkSession session = SparkSession.builder().getOrCreate().newSession();
    session.conf().set("spark.sql.streaming.fileSink.log.compactInterval", 3);
    stream(session);
    for (String log : List.of("the sink/_spark_metadata", "checkpoint/commits")) {
      Files.delete(original.resolve(log).resolve("3"));
      Files.deleteIfExists(original.resolve(log).resolve(".3.crc"));
    }
    stream(session);
  }

  @BeforeEach
  void copyElsewhere() throws IOException {
    copy = folder.resolve("in/copy");
    FileUtils.copyDirectory(original.resolve("the sink").toFile(), copy.toFile());
  }

  private static Cli.Result label(Object... inputs) {
    Stream<String> usual = Stream.of("label", "--variant=nim", "--output=-", "--input");
    return Cli.run(Stream.concat(usual, Stream.of(inputs)).toArray());
  }

  private static void assertReads(Cli.Result result, String piles) {
    assertThat(result.exits(0).lines().stream().skip(1).map(line -> line.replaceAll(".*,", "")))
        .containsExactlyInAnyOrder(piles.split(" "));
    assertThat(result.err()).contains("has not committed them: 'part-");
  }

  private List<Path> filesOfDayA() throws IOException {
    try (Stream<Path> files = Files.list(copy.resolve("day=a"))) {
      return files.filter(file -> file.toString().endsWith(".parquet")).toList();
    }
  }

  @Test
  void onlyCommittedFilesAreRead() {
    assertReads(label(original.resolve("the sink")), "1 2 3 4 11 12 13 14");
  }

  @ParameterizedTest
  @CsvSource({
    "in, 1 2 3 4 11 12 13 14",
    "in/copy/day=a, 1 2 3 4",
    "in/copy/day=b%3Ac, 11 12 13 14",
    "in/copy/*, 1 2 3 4 11 12 13 14",
    "in/copy/*/*, 1 2 3 4 11 12 13 14",
    "in/*/day=a/*.parquet, 1 2 3 4"
  })
  void howeverACopyIsNamed(String path, String piles) throws IOException {
    Files.delete(copy.resolve("_spark_metadata/0"));
    assertReads(label(folder.resolve(path)), piles);
  }

  @Test
  void anUncommittedFileIsRefusedWhenAShellNamesIt() throws IOException {
    assertThat(label(filesOfDayA().toArray()).exits(2).err()).contains("was not committed");
  }

  @Test
  void aCommittedFileMustBeThereAndWhole() throws IOException {
    for (Path file : filesOfDayA()) {
      Files.write(file, new byte[0]);
    }
    assertThat(label(copy).exits(2).err()).contains("has 0 bytes, but its Spark stream committed");
    for (Path file : filesOfDayA()) {
      Files.delete(file);
    }
    assertThat(label(copy).exits(2).err()).contains(copy + " lacks part-");
    assertThat(label(copy.resolve("day=a")).exits(2).err()).contains("day=a lacks part-");
    assertReads(label(copy.resolve("day=b%3Ac")), "11 12 13 14");
  }

  @Test
  void aLogThatCannotBeFollowedIsRefused() throws IOException {
    Path batch = copy.resolve("_spark_metadata/2.compact");
    Files.writeString(batch, Files.readString(batch).substring(0, 50));
    assertThat(label(copy).exits(2).err()).contains("2.compact is damaged");
    Files.delete(batch);
    assertThat(label(copy).exits(2).err()).contains("batch 2 is missing");
  }
}
