package dev.nimsum.commit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.commit.mode.WriteMode;
import dev.nimsum.commit.mode.WriteModes;
import dev.nimsum.error.Refusal;
import dev.nimsum.storage.LocalDisk;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.testing.SharedSpark;
import dev.nimsum.testing.Staging;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders on an object store that others use too. {@code .ci/checks/s3} tries S3's committers. */
class ObjectStoreTest {
  private static final String SUMMARY = "{\"format_version\":1,\"run_id\":\"r\"}";
  static final List<WriteMode> MODES = List.of(WriteModes.ERROR, WriteModes.APPEND);
  private static final String KILLED = "20260301T000000000Z-0123abcd";

  private final Configuration hadoop = LocalDisk.install(new Configuration());

  @TempDir Path folder;

  @BeforeEach
  void addStore() {
    hadoop.set("fs.store.impl", FakeStore.class.getName());
  }

  @Test
  void aNewResultHasItsFilesAndNothingElse() throws IOException {
    try (StagedOutput output = begin("out", WriteModes.ERROR)) {
      write(output, "a", "b");
      try (OutputStream report = output.create("report.html")) {
        report.write('r');
      }
      commit(output);
    }
    assertThat(Snapshot.of(folder))
        .containsOnly(
            entry("out/k=v/part-00000.txt", "a"),
            entry("out/k=v/part-00001.txt", "b"),
            entry("out/report.html", "r"),
            entry("out/_summary.json", SUMMARY),
            entry("out/_SUCCESS", ""));
    assertThat(folder.resolve("out/_runs")).doesNotExist();
  }

  @ParameterizedTest
  @FieldSource("MODES")
  void aFailedRunDeletesOnlyItsOwnFiles(WriteMode mode) throws IOException {
    try (StagedOutput output = begin("out", mode)) {
      write(output, "a");
      put("out/inner/part-00000.txt", "theirs");
      put("out/k=v/part-00001.txt", "theirs");
      put("out/_temporary/0/task_1/rows", "theirs");
    }
    assertThat(Snapshot.of(folder).values()).containsExactly("theirs", "theirs", "theirs");
  }

  @ParameterizedTest
  @FieldSource("MODES")
  void aRunThatFailsAloneLeavesNothing(WriteMode mode) throws IOException {
    try (StagedOutput output = begin("out", mode)) {
      write(output, "a");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void theTasksOfAForeignJobAreNeitherCommittedNorDeleted() throws IOException {
    run("out", WriteModes.ERROR, "a");
    Path theirs = put("out/_temporary/0/task_1_0000_m_000000/rows", "theirs");
    run("out", WriteModes.APPEND, "b");
    assertThat(theirs).hasContent("theirs");
    assertThat(folder.resolve("out/rows")).doesNotExist();
    assertThat(rows()).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void aFileThatTookAPartsNameIsKept() throws IOException {
    try (StagedOutput output = begin("out", WriteModes.ERROR)) {
      put("out/k=v/part-00001.txt", "theirs");
      assertThatThrownBy(() -> write(output, "a", "b")).hasMessageContaining("another job");
    }
    assertThat(Snapshot.of(folder)).containsOnly(entry("out/k=v/part-00001.txt", "theirs"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRunThatHasLostAPartDoesNotCommit(boolean isCutOff) throws IOException {
    try (StagedOutput output = begin("out", WriteModes.ERROR)) {
      write(output, "a", "b");
      Path part = put("out/k=v/part-00001.txt", "");
      if (!isCutOff) {
        Files.delete(part);
      }
      assertThatThrownBy(() -> commit(output)).hasMessageContaining("missing or changed");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"out, out/k=v", "out/a/b, out", "out, out/one.csv"})
  void oneRunAtATimeWritesAFolderAndThoseInIt(String first, String second) throws IOException {
    try (StagedOutput output = begin(first, WriteModes.ERROR)) {
      assertThatThrownBy(() -> begin(second, WriteModes.APPEND))
          .hasFieldOrPropertyWithValue("refusal", Refusal.OUTPUT_BUSY);
      begin("out-2", WriteModes.ERROR).close();
      write(output, "a");
      commit(output);
    }
    assertThat(Snapshot.of(folder)).hasSize(3).containsEntry(first + "/k=v/part-00000.txt", "a");
  }

  @ParameterizedTest
  @FieldSource("MODES")
  void aRunThatWasTakenForDeadIsUndoneAndHarmsNoLaterOne(WriteMode mode) throws IOException {
    try (StagedOutput first = attempt("out", mode, "application_1")) {
      write(first, "first", "first");
      try (StagedOutput second = attempt("out", mode, "application_1")) {
        write(second, "second");
        assertThatThrownBy(() -> commit(first)).hasMessageContaining("was deleted");
        first.close();
        assertThat(folder.resolve("out/_SUCCESS")).doesNotExist();
        commit(second);
      }
    }
    assertThat(rows()).containsExactly("second");
  }

  /** The files are as the second release left them. */
  @ParameterizedTest
  @ValueSource(ints = {0, 20, 33})
  void aKilledRunHasCommittedOnlyIfItsSummaryIsWhole(int length) throws IOException {
    run("out", WriteModes.APPEND, "a");
    Files.delete(folder.resolve("out/_SUCCESS"));
    put("out/_runs/" + KILLED + ".pending", "");
    put("out/k=v/part-" + KILLED + "-00000.txt", "killed");
    Path summary = put("out/_runs/" + KILLED + ".summary.json", SUMMARY.substring(0, length));
    run("out", WriteModes.APPEND, "b");
    boolean isWhole = length == SUMMARY.length();
    assertThat(rows()).hasSize(isWhole ? 3 : 2).contains("a", "b");
    assertThat(Files.exists(summary)).isEqualTo(isWhole);
  }

  @Test
  void theCommittersFilesOfAKilledFirstRunAreCleared() throws IOException {
    put("out/_runs/" + KILLED + ".pending", "");
    put("out/_temporary/0/task_1/k=v/part-" + KILLED + "-00000.txt", "killed");
    put("out/__magic/job-1/task_1.pendingset", "{\"key\": \"out/part-" + KILLED + "-00000.txt\"}");
    Files.createDirectories(folder.resolve("out/_temporary/0/_temporary/attempt_2"));
    run("out", WriteModes.APPEND, "a");
    assertThat(folder.resolve("out").toFile().list())
        .containsOnly("k=v", "_rejects", "_runs", "_summary.json", "_SUCCESS");
  }

  @Test
  void aMountIsTrustedToRenameOnlyIfItsTargetIs() throws IOException {
    Files.createDirectory(folder.resolve("bucket"));
    Files.createDirectory(folder.resolve("disk"));
    hadoop.set("fs.viewfs.mounttable.mixed.link./bucket", "store://disk" + folder + "/bucket");
    hadoop.set("fs.viewfs.mounttable.mixed.link./disk", "file:" + folder + "/disk");
    hadoop.set("fs.viewfs.mounttable.open.link./disk", "file:" + folder + "/disk");
    hadoop.set("fs.viewfs.mounttable.open.linkFallback", "store://disk" + folder + "/bucket");
    Map.of("mixed/bucket/a/b", true, "mixed/disk/a/b", false, "open/a", true, "open/disk/a", false)
        .forEach((name, isStore) -> assertThat(isOnStore(name)).as(name).isEqualTo(isStore));

    run("viewfs://mixed/bucket/out", WriteModes.ERROR, "a");
    assertThatThrownBy(() -> begin("viewfs://mixed/bucket/out", WriteModes.OVERWRITE))
        .hasMessageContaining("no atomic rename");
  }

  /** As in a staging committer, whose tasks write to a local folder that is not yet there. */
  @Test
  void aLocalFileIsCreatedForARunOnADeepPath() throws IOException {
    StoredPath run = stored("store://disk" + "/deep".repeat(40));
    stored(folder + "/attempt/k=v/part").createBelow(run).close();
    assertThat(folder.resolve("attempt/k=v/part")).exists();
  }

  private boolean isOnStore(String name) {
    var path = Locations.parse("viewfs://" + name, hadoop);
    try {
      return StoredPath.real(path, hadoop).isOnObjectStore();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private StoredPath stored(String name) throws IOException {
    return StoredPath.real(Locations.parse(name, hadoop), hadoop);
  }

  private List<String> rows() throws IOException {
    assertThat(folder.resolve("out/_SUCCESS")).exists();
    return List.copyOf(Snapshot.of(folder.resolve("out/k=v")).values());
  }

  private Path put(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private StagedOutput begin(String name, WriteMode mode) throws IOException {
    return attempt(name, mode, null);
  }

  private StagedOutput attempt(String name, WriteMode mode, String application) throws IOException {
    String path = name.contains(":") ? name : "store://disk" + folder + "/" + name;
    return Staging.begin(path, mode, null, List.of(), application, hadoop);
  }

  private void run(String name, WriteMode mode, String... rows) throws IOException {
    try (StagedOutput output = begin(name, mode)) {
      write(output, rows);
      commit(output);
    }
  }

  private static void write(StagedOutput output, String... rows) throws IOException {
    output.write(
        SharedSpark.context().parallelize(List.of(rows), rows.length),
        (items, files) -> {
          files.create("k=v", ".txt").write(items.next().getBytes(UTF_8));
          return true;
        });
  }

  private static void commit(StagedOutput output) throws IOException {
    output.commit(SUMMARY.getBytes(UTF_8));
  }
}
