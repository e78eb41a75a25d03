package dev.nimsum.read;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that change after a job has planned how to read them. */
class ChangingInputTest {
  enum Change {
    CUT,
    GROWN,
    REWRITTEN,
    REPLACED,
    DELETED
  }

  @TempDir Path folder;

  /** Files that differ only in their pile have the same size, unless they are compressed. */
  private Path write(String name, int rows, int pile) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    String format =
        name.endsWith(".parquet")
            ? "parquet, COMPRESSION uncompressed"
            : name.contains(".csv") ? "csv" : "json";
    Duck.query(
        "COPY (SELECT i id, 'nim' variant, %d pile, 'first' answer FROM range(%d) r(i)) TO '%s' (FORMAT %s)"
            .formatted(pile, rows, file, format));
    return file;
  }

  /** A rewritten or replaced file keeps its time too, as under {@code cp -p}. */
  private Callable<?> change(Change change, Path file, int rows) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Path other = write("other/" + file.getFileName(), rows, 0);
    var time = Files.getLastModifiedTime(file);
    return switch (change) {
      case CUT -> () -> Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
      case GROWN -> () -> Files.write(file, bytes, APPEND);
      case REWRITTEN ->
          () -> Files.setLastModifiedTime(Files.write(file, Files.readAllBytes(other)), time);
      case REPLACED ->
          () -> Files.move(Files.setLastModifiedTime(other, time), file, REPLACE_EXISTING);
      case DELETED -> () -> Files.deleteIfExists(file);
    };
  }

  private Cli.Result run(Callable<?> afterPlanning, Object... arguments) throws IOException {
    Path output = Files.createDirectories(folder.resolve("results")).resolve("out");
    WatchedDisk.AFTER_PLANNING.set(afterPlanning);
    Cli.Result result =
        Cli.run(
            Stream.concat(Stream.of(arguments), Stream.of("--output=watched://disk" + output))
                .toArray());
    assertThat(WatchedDisk.AFTER_PLANNING.getAndSet(null)).as(result.err()).isNull();
    return result;
  }

  private void assertStopped(Cli.Result result, Path file) {
    assertThat(result.exits(2).err())
        .contains(
            file
                + (Files.exists(file) ? " changed" : " was removed")
                + " while the job was reading");
    assertThat(folder.resolve("results")).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "CUT, in.csv, 100, --engine=auto",
    "GROWN, in.csv, 100, --engine=auto",
    "REWRITTEN, in.csv, 100, --engine=auto",
    "REPLACED, in.csv, 100, --engine=sql",
    "DELETED, in.csv, 100, --engine=auto",
    "REPLACED, in.csv, 150000, --engine=auto",
    "CUT, in.csv.gz, 100, --engine=auto",
    "GROWN, in.csv.gz, 100, --engine=auto",
    "REWRITTEN, in.jsonl, 100, --engine=auto",
    "CUT, in.parquet, 100, --engine=columnar",
    "REWRITTEN, in.parquet, 300000, --engine=columnar",
    "REPLACED, in.parquet, 100, --engine=sql",
    "DELETED, in.parquet, 100, --engine=sql",
    "REPLACED, in.csv, 100, --sum-by=id"
  })
  void labelStops(Change change, String name, int rows, String option) throws IOException {
    Path input = write(name, rows, 7);
    assertStopped(run(change(change, input, rows), "label", "--input", input, option), input);
  }

  @Test
  void aTableOfPlainFilesIsWatchedToo() throws IOException {
    Path file = write("my table/in.parquet", 100, 7);
    Cli.run("label", "--input", file, "--output=-").exits(0);
    SparkSession.builder()
        .getOrCreate()
        .read()
        .parquet(file.getParent().toString())
        .createOrReplaceTempView("changing");
    assertStopped(run(change(Change.REPLACED, file, 100), "label", "--input-table=changing"), file);
  }

  @Test
  void aRemoteFolderIsComparedByItsListing() throws IOException {
    for (int i = 0; i < 20; i++) {
      write("in/" + i + ".csv.gz", 1, 7);
    }
    String input = "--input=watched://disk" + folder.resolve("in");
    Path file = folder.resolve("in/13.csv.gz");
    assertStopped(run(change(Change.GROWN, file, 1), "label", input), file);

    write("in/13.csv.gz", 1, 7);
    Cli.Result result = run(() -> write("in/new.csv.gz", 1, 7), "label", input);
    assertThat(result.exits(0).err()).as("a new file is no change").contains("labeled 20 rows");
  }

  @ParameterizedTest
  @CsvSource({"positions.csv", "answers.csv"})
  void verifyStops(String changed) throws IOException {
    Path positions = write("positions.csv", 100, 7);
    Path answers = write("answers.csv", 100, 7);
    Path file = folder.resolve(changed);
    assertStopped(
        run(
            change(Change.REPLACED, file, 100),
            "verify",
            "--input=" + positions,
            "--answers=" + answers,
            "--id-column=id",
            "--winner-column=answer"),
        file);
  }
}
