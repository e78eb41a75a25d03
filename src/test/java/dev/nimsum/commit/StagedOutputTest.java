package dev.nimsum.commit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.cli.process.OptionNames;
import dev.nimsum.commit.guard.AlreadyDone;
import dev.nimsum.commit.guard.SummaryFile;
import dev.nimsum.commit.mode.WriteModes;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;
import dev.nimsum.storage.LocalDisk;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.testing.SharedSpark;
import dev.nimsum.testing.Staging;
import dev.nimsum.write.task.TaskFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StagedOutputTest {
  private static final Configuration CONFIGURATION = LocalDisk.install(new Configuration());
  private static final String SUMMARY = "{\"format_version\":1,\"run_id\":\"r\"}";
  private final JavaSparkContext spark = SharedSpark.context();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"out", "new/parents/out", "12:30 [a] 100%"})
  void aFolderHoldsPartsRejectsSummaryAndMarker(String name) throws IOException {
    run(name, false, null, "a", "!b", "c");
    assertThat(Snapshot.of(folder))
        .containsOnly(
            entry(name + "/part-00000.txt", "a"),
            entry(name + "/_rejects/part-00001.jsonl", "!b"),
            entry(name + "/part-00002.txt", "c"),
            entry(name + "/_summary.json", SUMMARY),
            entry(name + "/_SUCCESS", ""));
    assertThat(folder.resolve(name).getParent().toFile().list()).hasSize(1);
  }

  @Test
  void aFileHoldsThePartsInOrderWithItsSidecars() throws IOException {
    run("out.CSV", false, null, "a b !1 c d e f g h i j !2 k".split(" "));
    assertThat(Snapshot.of(folder))
        .containsOnly(
            entry("out.CSV", "abcdefghijk"),
            entry("out.CSV.rejects.jsonl", "!1!2"),
            entry("out.CSV.summary.json", SUMMARY));
  }

  @Test
  void theLongestNameWorks() throws IOException {
    run("x".repeat(255), false, null, "a");
    assertThat(folder.resolve("x".repeat(255)).resolve("_SUCCESS")).exists();
  }

  @Test
  void overwritingLeavesNothingOfTheOldResultButItsPermissions() throws IOException {
    run("out", false, null, "a", "b", "!c");
    var secret = PosixFilePermissions.fromString("rwx------");
    Files.setPosixFilePermissions(folder.resolve("out"), secret);
    run("out", true, null, "new");
    assertThat(Snapshot.of(folder))
        .containsOnlyKeys("out/part-00000.txt", "out/_summary.json", "out/_SUCCESS")
        .containsEntry("out/part-00000.txt", "new");
    assertThat(Files.getPosixFilePermissions(folder.resolve("out"))).isEqualTo(secret);
  }

  @Test
  void filesKeepTheirPermissionsInsideAFolderAndBesideAFile() throws IOException {
    var secret = PosixFilePermissions.fromString("rw-------");
    run("out", false, null, "a");
    run("out.csv", false, null, "a");
    for (String file : Snapshot.of(folder).keySet()) {
      Files.setPosixFilePermissions(folder.resolve(file), secret);
    }
    run("out", true, null, "a", "a part with a new name");
    run("out.csv", true, null, "b");
    for (String file : Snapshot.of(folder).keySet()) {
      assertThat(Files.getPosixFilePermissions(folder.resolve(file))).as(file).isEqualTo(secret);
    }
  }

  @ParameterizedTest
  @CsvSource({"rw-------, rwx------", "rw-rw----, rwxrwx---"})
  void theWorkForAPrivateResultIsPrivate(String result, String work) throws IOException {
    run("out.csv", false, null, "a");
    Files.setPosixFilePermissions(
        folder.resolve("out.csv"), PosixFilePermissions.fromString(result));
    try (StagedOutput unused = begin("out.csv", true, null);
        Stream<Path> entries = Files.list(folder.resolve(".nimsum-out.csv"))) {
      Path run = entries.filter(Files::isDirectory).findFirst().orElseThrow();
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(run))).isEqualTo(work);
    }
  }

  @Test
  void aRunWhoseWorkWasDeletedCommitsNothing() throws IOException {
    run("out", false, null, "old");
    try (StagedOutput output = begin("out", true, null)) {
      output.write(spark.parallelize(List.of("new"), 1), StagedOutputTest::writeItems);
      FileUtil.fullyDelete(folder.resolve(".nimsum-out").toFile());
      assertThatThrownBy(() -> output.commit(SUMMARY.getBytes(UTF_8)))
          .hasMessageContaining("was deleted during the run");
    }
    assertThat(folder.resolve("out/part-00000.txt")).hasContent("old");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out", "out.csv"})
  void aLaterAttemptFindsTheResultOfItsOwnApplicationOnly(String name) throws IOException {
    run(name, false, null, "a");
    String summary =
        "{\"format_version\":1,\"run_id\":\"r\",\"exit_code\":3,\"application_id\":\"ours\"}";
    Files.writeString(
        folder.resolve(name + (name.equals("out") ? "/_summary.json" : ".summary.json")), summary);
    assertThatThrownBy(() -> attempt(name, "ours"))
        .isInstanceOfSatisfying(
            AlreadyDone.class,
            done -> {
              assertThat(done.exitCode()).isEqualTo(3);
              assertThat(done.summary()).asString(UTF_8).isEqualTo(summary);
            });
    assertRefused(() -> attempt(name, "another"), "add --overwrite");
  }

  private void attempt(String name, String application) throws IOException {
    Staging.begin(
            folder + "/" + name, WriteModes.ERROR, null, List.of(), application, CONFIGURATION)
        .close();
  }

  /** After Ctrl-C a task may be between its check that the run is wanted and its next file. */
  @Test
  void aLateFileDoesNotBringADeletedRunBack() throws IOException {
    StoredPath run =
        StoredPath.real(Locations.of(folder.resolve("work/run")), CONFIGURATION).makeFolder();
    StoredPath part = run.child("parts/_temporary/0/part-00000.txt");
    part.createBelow(run).close();
    assertThat(Snapshot.of(folder)).containsOnlyKeys("work/run/parts/_temporary/0/part-00000.txt");

    run.parent().delete();
    assertThatThrownBy(() -> part.createBelow(run)).isInstanceOf(IOException.class);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aLinkedOutputStaysALink() throws IOException {
    Files.createSymbolicLink(folder.resolve("out"), folder.resolve("disk"));
    run("out", false, null, "old");
    run("out", true, null, "new");
    assertThat(folder.resolve("out")).isSymbolicLink();
    assertThat(folder.resolve("disk/part-00000.txt")).hasContent("new");
  }

  @Test
  void rejectsMoveToAFileOrAFolder() throws IOException {
    run("out.csv", false, null, "a", "!old");
    run("out.csv", true, "bad/rows.jsonl", "!1", "a", "!2");
    run("out", false, "worse", "!3", "b");
    assertThat(Snapshot.of(folder))
        .containsOnlyKeys(
            "out.csv",
            "out.csv.summary.json",
            "bad/rows.jsonl",
            "out/part-00001.txt",
            "out/_summary.json",
            "out/_SUCCESS",
            "worse/part-00000.jsonl")
        .contains(entry("bad/rows.jsonl", "!1!2"), entry("worse/part-00000.jsonl", "!3"));
  }

  @Test
  void aPipeIsWrittenIntoAndNotReplaced() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    Process reader = new ProcessBuilder("cat", pipe.toString()).start();
    try {
      run("out", false, "pipe", "a", "!b");
      assertThat(Files.isRegularFile(pipe)).isFalse();
      assertThat(reader.getInputStream()).hasContent("!b");
    } finally {
      reader.destroy();
    }
  }

  @Test
  void laterWritesAndFurtherFilesFollowEarlierOnes() throws IOException {
    try (StagedOutput output = begin("out", false, null)) {
      for (List<String> items : List.of(List.of("a", "b", "c", "d"), List.of("e", "f"))) {
        output.write(spark.parallelize(items, 2), StagedOutputTest::writeItems);
      }
      StringBuilder text = new StringBuilder();
      for (var part : output.parts()) {
        text.append(Files.readString(Locations.toLocal(part)));
      }
      assertThat(text).hasToString("abcdef");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aRetriedTaskCountsOnce() throws IOException {
    try (StagedOutput output = begin("out", false, null)) {
      List<Integer> attempts =
          output.write(
              spark.parallelize(List.of("a", "b"), 2),
              (items, files) -> {
                int attempt = TaskContext.get().attemptNumber();
                files.create("attempt=" + attempt, ".txt").write(items.next().getBytes(UTF_8));
                if (attempt == 0) {
                  throw new IOException("the first attempt fails");
                }
                return attempt;
              });
      assertThat(attempts).containsExactly(1, 1);
      output.commit(SUMMARY.getBytes(UTF_8));
    }
    assertThat(Snapshot.of(folder.resolve("out")))
        .containsOnlyKeys(
            "attempt=1/part-00000.txt", "attempt=1/part-00001.txt", "_summary.json", "_SUCCESS");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out", "out.csv"})
  void aFailedJobLeavesTheOldResultAndNothingElse(String name) throws IOException {
    run(name, false, "bad.jsonl", "old", "!old");
    Map<String, String> before = Snapshot.of(folder);
    assertThatThrownBy(() -> run(name, true, "bad.jsonl", "new", "!new", "fail"))
        .hasMessageContaining("told to fail");
    assertThat(Snapshot.of(folder)).isEqualTo(before);
  }

  @Test
  void aSecondRunIsRefusedAndDoesNotDisturbTheFirst() throws IOException {
    try (StagedOutput first = begin("out", true, "bad")) {
      first.write(spark.parallelize(List.of("a"), 1), StagedOutputTest::writeItems);
      assertBusy(() -> begin("out", true, null));
      assertBusy(() -> begin("other", true, "bad"));
      first.commit(SUMMARY.getBytes(UTF_8));
    }
    assertThat(folder.resolve("out/part-00000.txt")).hasContent("a");
    assertThat(folder.toFile().list()).containsOnly("out", "bad");
  }

  @Test
  void aFolderThatAppearsDuringTheRunIsLeftAlone() throws IOException {
    try (StagedOutput output = begin("out", true, null)) {
      Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("thesis.tex"), "x");
      assertThatThrownBy(() -> output.commit(new byte[0])).hasMessageContaining("is not empty");
    }
    assertThat(Snapshot.of(folder)).containsOnlyKeys("out/thesis.tex");
  }

  @ParameterizedTest
  @CsvSource({
    // output, overwrite, rejects, input, message
    "result,          false, ,               in,                     add --overwrite",
    "in/a.csv,        false, ,               result,                 add --overwrite",
    "new,             false, in/a.csv,       result,                 add --overwrite",
    "in,              true,  ,               result,                 not a result that nimsum wrote",
    "spark,           true,  ,               in,                     not a result that nimsum wrote",
    "new,             true,  spark,          in,                     not a result that nimsum wrote",
    "result,          true,  ,               result,                 overlaps the input",
    "result,          true,  ,               result/part-00000.txt,  overlaps the input",
    "in/new,          true,  ,               in,                     overlaps the input",
    "link/new.csv,    true,  ,               in,                     overlaps the input",
    "in/a.csv,        true,  ,               link/a.csv,             overlaps the input",
    "result,          true,  ,               in/into-result,         overlaps the input",
    "x.csv,           true,  ,               x.csv.rejects.jsonl,    overlaps the input",
    "new,             true,  in/a.csv,       in/a.csv,               overlaps the input",
    "new,             true,  new/bad.jsonl,  in,                     overlaps the output",
    "spark/_SUCCESS,  true,  ,               in,                     is a file",
    "in/a.csv/out,    true,  ,               result,                 cannot write",
    "folder.parquet,  true,  ,               in,                     is a folder",
  })
  void refusesWhatWouldDestroyData(
      String output, boolean overwrite, String rejects, String input, String message)
      throws IOException {
    run("result", false, null, "a");
    for (String file : List.of("in/a.csv", "spark/_SUCCESS", "spark/_summary.json")) {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.writeString(folder.resolve(file), "{\"run_id\": 1}");
    }
    Files.createDirectory(folder.resolve("folder.parquet"));
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("in"));
    Files.createSymbolicLink(folder.resolve("in/into-result"), Path.of("../result/part-00000.txt"));
    List<Path> before = allPaths();

    assertRefused(() -> begin(output, overwrite, rejects, input), message);
    assertThat(allPaths()).isEqualTo(before);
  }

  @Test
  void aNeighbourWithTheSameStartIsNoOverlap() throws IOException {
    Files.createDirectory(folder.resolve("data-labeled"));
    try (StagedOutput output = begin("data-labeled", false, null, "data")) {
      output.commit(SUMMARY.getBytes(UTF_8));
    }
    assertThat(folder.resolve("data-labeled/_SUCCESS")).exists();
  }

  @Test
  void theSummaryFileReplacesAnEarlierOneButNoInput() throws IOException {
    Path path = folder.resolve("new/summary.json");
    SummaryFile file = new SummaryFile(path.toString(), new RunName(null), CONFIGURATION);
    file.write((SUMMARY + " ").getBytes(UTF_8));
    file.write(SUMMARY.getBytes(UTF_8));
    assertThat(Snapshot.of(folder)).containsOnly(entry("new/summary.json", SUMMARY));

    Files.writeString(path, "variant,piles");
    assertRefused(
        () -> file.write(SUMMARY.getBytes(UTF_8)), "would replace a file that is no summary");
    assertThat(path).hasContent("variant,piles");
  }

  private static void assertRefused(ThrowingCallable begin, String message) {
    assertThatThrownBy(begin)
        .isInstanceOfSatisfying(
            UsageException.class,
            refused -> assertThat(refused.message().in(OptionNames.INSTANCE)).contains(message));
  }

  private static void assertBusy(ThrowingCallable begin) {
    assertThatThrownBy(begin)
        .hasFieldOrPropertyWithValue("refusal", Refusal.OUTPUT_BUSY)
        .hasMessageContaining("another run is writing");
  }

  private List<Path> allPaths() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.sorted().toList();
    }
  }

  private StagedOutput begin(String name, boolean overwrite, String rejects, String... inputs)
      throws IOException {
    return Staging.begin(
        folder + "/" + name,
        overwrite ? WriteModes.OVERWRITE : WriteModes.ERROR,
        rejects == null ? null : folder + "/" + rejects,
        Stream.of(inputs).map(input -> Locations.of(folder.resolve(input))).toList(),
        null,
        CONFIGURATION);
  }

  /** Writes each item in a partition of its own. */
  private void run(String name, boolean overwrite, String rejects, String... items)
      throws IOException {
    try (StagedOutput output = begin(name, overwrite, rejects)) {
      output.write(spark.parallelize(List.of(items), items.length), StagedOutputTest::writeItems);
      output.assemble(StagedOutputTest::concatenate);
      output.commit(SUMMARY.getBytes(UTF_8));
    }
  }

  /** A file for each item; those that start with {@code !} are rejects. */
  private static boolean writeItems(Iterator<String> items, TaskFiles files) throws IOException {
    while (items.hasNext()) {
      String item = items.next();
      OutputStream out =
          item.startsWith("!")
              ? files.create(TaskFiles.REJECTS, ".jsonl")
              : files.create("", ".txt");
      out.write(item.getBytes(UTF_8));
      if (item.equals("fail")) {
        throw new IOException("told to fail");
      }
    }
    return true;
  }

  private static void concatenate(List<org.apache.hadoop.fs.Path> parts, OutputStream out)
      throws IOException {
    for (var part : parts) {
      Files.copy(Locations.toLocal(part), out);
    }
  }
}
