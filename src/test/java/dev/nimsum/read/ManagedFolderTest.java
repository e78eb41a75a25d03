package dev.nimsum.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders in which a log or markers say which files count: those of tables, and of Databricks. */
class ManagedFolderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "iceberg",
        "iceberg/data",
        "iceberg/data/day=1",
        "iceberg/data/day=1/a.parquet",
        "iceberg/data/*/*.parquet",
        "ice*/data",
        "delta",
        "delta/day=1",
        "delta/day=1/a.parquet",
        "delta/*/*.parquet",
        "delta/xY",
        "hudi/2026/03",
        "link",
        "links"
      })
  void theFilesOfATableAreRefused(String input) throws IOException {
    tables();
    assertThat(label(input).exits(2).err()).contains("is a table", "--input-table");
  }

  @ParameterizedTest
  @ValueSource(strings = {"iceberg/landing", "delta/_landing", "delta/day=1/a.csv", "plain/data"})
  void otherFilesNearATableAreRead(String input) throws IOException {
    tables();
    assertThat(piles(input)).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lake", "lake/day=1", "lake/*/part-*", "lake/day=1/*"})
  void onlyWhatDatabricksCommittedIsRead(String input) throws IOException {
    databricks();
    assertThat(piles(input)).containsExactlyInAnyOrder("2", "5", "6");
    assertThat(label(input).err()).contains("Databricks has not committed");
  }

  @Test
  void anUncommittedFileThatIsNamedIsRefused() throws IOException {
    databricks();
    assertThat(piles("lake/day=1/part-0-tid-12-b.csv")).containsExactly("2");
    assertThat(label("lake/day=1/part-0-tid-13-d.csv").exits(2).err()).contains("not committed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"added\":[\"part-0"})
  void anUnfinishedMarkerIsRefused(String text) throws IOException {
    databricks();
    put("lake/day=1/_committed_13", text);
    assertThat(label("lake").exits(2).err()).contains("_committed_13 is unfinished");
  }

  private void tables() throws IOException {
    Path rows = Duck.write(folder.resolve("rows.parquet"), "SELECT 1 pile");
    for (String name :
        "iceberg/data/day=1 iceberg/landing delta/day=1 delta/xY delta/_landing hudi/2026/03 plain/data"
            .split(" ", -1)) {
      Files.copy(rows, Files.createDirectories(folder.resolve(name)).resolve("a.parquet"));
    }
    put("iceberg/metadata/v1.metadata.json", "{}");
    put("delta/_delta_log/00000000000000000000.json", "{}");
    put("hudi/.hoodie/hoodie.properties", "");
    put("plain/metadata/notes.json", "{}");
    put("delta/day=1/a.csv", "pile\n1");
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("delta/day=1"));
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("links")).resolve("b.parquet"),
        folder.resolve("delta/day=1/a.parquet"));
  }

  /** 12 replaced 11 and had a failed task, 13 is under way, and a vacuum took the markers of 10. */
  private void databricks() throws IOException {
    List<String> parts =
        List.of("0-tid-11-a", "0-tid-12-b", "0-tid-12-c", "0-tid-13-d", "0-tid-10-e", "by-another");
    for (int i = 0; i < parts.size(); i++) {
      put("lake/day=1/part-" + parts.get(i) + ".csv", "pile\n" + (i + 1));
    }
    put("lake/day=1/_committed_11", "{\"added\":[\"part-0-tid-11-a.csv\"],\"removed\":[]}");
    put("lake/day=1/_started_12", "");
    put(
        "lake/day=1/_committed_12",
        "{\"added\":[\"part-0-tid-12-b.csv\"],\"removed\":[\"part-0-tid-11-a.csv\"]}");
    put("lake/day=1/_started_13", "");
    put("lake/day=1/_committed_vacuum14", "{\"added\":[],\"removed\":[]}");
  }

  private void put(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private Cli.Result label(String input) {
    return Cli.run(
        "label", "--variant=nim", "--input=" + folder + "/" + input, "--keep=", "--output=-");
  }

  /** In Nim a single pile is its own Grundy value. */
  private List<String> piles(String input) {
    return label(input).exits(0).lines().stream()
        .skip(1)
        .map(row -> row.replaceAll(".*,", ""))
        .toList();
  }
}
