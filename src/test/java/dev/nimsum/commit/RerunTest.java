package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.batch.Json;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import dev.nimsum.testing.SharedSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reruns, retries and replacements in a folder, case by case. */
class RerunTest {
  private static final String APPEND = "--mode=append";
  private static final String REPLACE = "--mode=replace";
  private static final String PARTITIONS = "--mode=overwrite-partitions";
  private static final String MONDAY = "--where=day=mon";

  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void nameTheOutput() {
    out = folder.resolve("out");
  }

  private Cli.Result label(Path input, Object... options) {
    return Cli.run(
        Stream.concat(Stream.of("label", "--input", input, "--output", out), Stream.of(options))
            .toArray());
  }

  private Path csv(String name, String... rows) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(
        folder.resolve(name + ".csv"), "id,day,variant,pile\n" + String.join("\n", rows));
  }

  private Path parquet(String name, String columns) {
    return Duck.write(
        folder.resolve(name + ".parquet"), "SELECT 'nim' variant, 1 pile, " + columns);
  }

  private List<String> ids() {
    return Duck.query("SELECT id::INT FROM %s ORDER BY 1".formatted(Duck.scan(out)));
  }

  private List<String> rejects() {
    return Snapshot.linesIn(out.resolve("_rejects"));
  }

  /** Returns the message. */
  private String refused(Path input, Object... options) throws IOException {
    Map<String, String> before = Snapshot.of(out);
    String message = label(input, options).exits(2).err();
    assertThat(Snapshot.of(out)).isEqualTo(before);
    return message;
  }

  @Test
  void aRowThatChangesItsVariantIsThereOnce() throws IOException {
    label(csv("in", "1,mon,kayles,1", "2,mon,nim,1"), REPLACE, MONDAY).exits(0);
    Path changed = csv("in", "1,mon,nim,1", "2,mon,nim,1");
    assertThat(refused(changed, PARTITIONS, MONDAY)).contains("variant=kayles", "--mode replace");
    assertThat(refused(changed, PARTITIONS)).contains("variant=kayles", "--mode replace");
    label(changed, REPLACE, MONDAY).exits(0);
    assertThat(ids()).containsExactly("1", "2");
    assertThat(out.resolve("day=mon").toFile().list()).containsOnly("variant=nim");
  }

  @Test
  void partitionsThatNobodyChoseAreNotReplaced() throws IOException {
    label(csv("mon", "1,mon,nim,1"), PARTITIONS).exits(0);
    Path tuesday = csv("tue", "2,tue,nim,1", "3,tue,NIM,1");
    assertThat(refused(tuesday, PARTITIONS)).contains("but variant", "--mode replace");
    assertThat(refused(tuesday, PARTITIONS, "--where=day=tue")).contains("--mode replace");
    assertThat(refused(tuesday, PARTITIONS, "--where=variant=nim")).contains("'NIM'");
    label(tuesday, PARTITIONS, "--partition-by=variant").exits(0);
    assertThat(ids()).containsExactly("2", "3");
  }

  @Test
  void rowsAreCutOutOfFilesThatHoldOtherDaysToo() throws IOException {
    String rows = "SELECT i id, ['mon', 'tue', NULL][1 + i % 3] AS day, 'nim' variant, [i] piles";
    label(Duck.write(folder.resolve("all.parquet"), rows + " FROM range(30000) r(i)")).exits(0);
    Path monday =
        Duck.write(folder.resolve("mon.parquet"), rows + " FROM range(30000, 30009, 3) r(i)");
    label(monday, REPLACE, MONDAY).exits(0);
    assertThat(
            Duck.difference(
                rows + ", i FROM range(30009) r(i) WHERE (i % 3 = 0) = (i >= 30000)",
                "SELECT id, day, variant, piles, grundy FROM " + Duck.scan(out)))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--max-rejects=0 | needs --where",
        "--where=variant=nim | respells",
        "--where=day=tue --allow-empty | has labeled none",
        "--where=day=mon --where=day=tue | has labeled none",
        "--where=day=mon --keep=id | no column 'day'",
        "--where=day=mon --batch-id=1 | goes with --mode append"
      })
  void aReplacementThatCannotBeExactIsRefused(String options, String message) throws IOException {
    label(csv("old", "1,mon,nim,1", "2,tue,nim,1"), "--partition-by=day").exits(0);
    assertThat(refused(csv("new", "3,mon,nim,1"), (Object[]) (REPLACE + " " + options).split(" ")))
        .contains(message);
  }

  @Test
  void aSelectionThatTheResultComparesOtherwiseIsRefused() throws IOException {
    label(parquet("typed", "1 id, true AS day"), REPLACE, "--where=day=True").exits(0);
    assertThat(refused(csv("text", "1,True,nim,1", "2,true,nim,1"), REPLACE, "--where=day=true"))
        .contains("spell it 'True'");
    out = folder.resolve("times");
    Path times = parquet("times", "1 id, TIMESTAMP '2026-03-01 10:00:00' AS day");
    assertThat(label(times, REPLACE, "--where=day=2026-03-01").exits(2).err())
        .contains("timestamp");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "TIMESTAMP '2026-03-01 00:00:00' | 2026-03-01",
        "TIMESTAMPTZ '2026-03-01 10:00:00Z' | 2026-03-01 12:00:00+02:00",
        "true | True",
        "0.0001::DOUBLE | 0.0001",
        "1.5::DECIMAL(4, 2) | 1.5"
      })
  void oneValueHasOneFolderWhicheverFormatComesFirst(String typed, String text) throws IOException {
    List<Path> inputs =
        List.of(
            parquet("both/a", "1 id, " + typed + " AS day"), csv("both/b", "2," + text + ",nim,1"));
    for (int first = 0; first < 2; first++) {
      out = folder.resolve("out" + first);
      label(inputs.get(first), "--partition-by=day", "--keep=id,day").exits(0);
      label(inputs.get(1 - first), PARTITIONS, "--keep=id,day").exits(0);
      assertThat(ids()).containsExactly("" + (2 - first));
    }
    out = folder.resolve("together");
    label(folder.resolve("both"), "--partition-by=day").exits(0);
    assertThat(out.toFile().list()).filteredOn(name -> name.startsWith("day=")).hasSize(1);
  }

  @Test
  void aBrokenDayReplacesNoGoodOne() throws IOException {
    String[] rows = IntStream.range(0, 50).mapToObj(id -> id + ",mon,nim,1").toArray(String[]::new);
    label(csv("in", rows), REPLACE, MONDAY).exits(0);
    Arrays.setAll(rows, id -> id + (id == 0 ? ",mon,nim,1" : ",mon,nmi,1"));
    Path broken = csv("in", rows);
    assertThat(refused(broken, REPLACE, MONDAY, "--max-rejects=100"))
        .contains("49 of 50", "line 3", "line 4", "100%");
    assertThat(refused(broken, "--overwrite")).contains("49 of 50");
    assertThat(refused(broken, REPLACE, MONDAY, "--max-rejects=90%")).contains("--max-rejects");
    label(broken, REPLACE, MONDAY, "--max-rejects=100%").exits(0);
    assertThat(ids()).containsExactly("0");

    out = folder.resolve("out.csv");
    label(csv("good", "1,mon,nim,1", "2,mon,nim,1")).exits(0);
    assertThat(label(broken, "--overwrite").exits(2).err()).contains("1 would replace 2");
  }

  @Test
  void oneBrokenDayAmongGoodOnesIsSeen() throws IOException {
    String[] both = {MONDAY, "--where=day=tue", REPLACE, "--max-rejects=9"};
    String good = "1,mon,nim,1\n2,mon,nim,1\n3,mon,nim,1\n4,tue,nim,1";
    label(csv("in", good, "5,tue,nim,1", "6,tue,nim,1"), (Object[]) both).exits(0);
    assertThat(refused(csv("in", good, "5,tue,nim,x", "6,tue,nim,x"), (Object[]) both))
        .contains("'day=tue'");
  }

  @Test
  void aRetryChangesNothingAndAGrowingFolderAddsItsNewFiles() throws IOException {
    Path lake = csv("lake/a", "1,mon,nim,1", "2,mon,nim,x").getParent();
    Path summary = folder.resolve("run.json");
    label(lake).exits(3);
    Map<String, String> before = Snapshot.of(out);
    label(lake, APPEND, "--summary", summary).exits(3);
    assertThat(Snapshot.of(out)).isEqualTo(before);
    assertThat(Json.MAPPER.readTree(summary.toFile()).get("files_skipped").asInt()).isEqualTo(1);

    csv("lake/b", "3,tue,nim,1");
    label(Files.createSymbolicLink(folder.resolve("link"), lake), APPEND).exits(0);
    label(lake, APPEND).exits(0);
    assertThat(ids()).containsExactly("1", "3");
    assertThat(rejects()).hasSize(1);
    assertThat(refused(lake, APPEND, MONDAY)).contains("a.csv", "had no --where");
    assertThat(refused(lake, APPEND, "--piles-column=id")).contains("other columns");
    csv("lake/b", "3,tue,nim,1", "4,tue,nim,1");
    assertThat(refused(lake, APPEND)).contains("b.csv", "changed");
  }

  @Test
  void whatHasBeenReplacedOrDeletedIsForgotten() throws IOException {
    Path first = csv("first", "1,mon,nim,1");
    label(first, APPEND, "--partition-by=day").exits(0);
    label(csv("second", "2,mon,nim,1"), REPLACE, MONDAY).exits(0);
    label(first, APPEND).exits(0);
    assertThat(ids()).containsExactly("1", "2");
    FileUtils.deleteDirectory(out.resolve("day=mon").toFile());
    label(first, APPEND).exits(0);
    assertThat(ids()).containsExactly("1");
  }

  @Test
  void aBatchIdTakesThePlaceOfTheFiles() throws IOException {
    label(csv("in", "1,mon,nim,1"), APPEND, "--batch-id=a").exits(0);
    label(csv("in", "2,tue,nim,1"), APPEND, "--batch-id=b").exits(0);
    label(csv("other", "3,tue,nim,1"), APPEND, "--batch-id=b").exits(0);
    assertThat(ids()).containsExactly("1", "2");
  }

  @Test
  void otherRulesGiveOtherRowsButNotForTheGamesThatTheyLeaveAlone() throws IOException {
    Path piles = Files.writeString(folder.resolve("piles.csv"), "id,pile\n1,4\n");
    for (String variant : List.of("nim", "kayles", "Nim")) {
      label(piles, APPEND, "--variant", variant).exits(0);
    }
    assertThat(ids()).containsExactly("1", "1");
    assertThat(refused(piles, APPEND, "--variant=nim", "--game=c=jobs/examples/games/chomp.rules"))
        .contains("rules differ");
  }

  @Test
  void sumsAreNotAddedFromAPartOfTheirFiles() throws IOException {
    Path lake = csv("lake/a", "1,mon,nim,1").getParent();
    label(lake, APPEND, "--sum-by=id").exits(0);
    label(lake, APPEND, "--sum-by=id").exits(0);
    csv("lake/b", "1,mon,nim,1");
    assertThat(refused(lake, APPEND, "--sum-by=id")).contains("same keys");
  }

  @Test
  void generateAddsTheSameOptionsOnce() {
    for (String options : List.of("--seed=0", "--seed=1", "--piles=1..10", "--verbose=false")) {
      Cli.run("generate", "--variant=nim", "--rows=3", options, APPEND, "--output", out).exits(0);
    }
    Cli.run("generate", "--variant=nim", "--rows=4", APPEND, "--output", out).exits(2);
    assertThat(ids()).hasSize(6);
  }

  @Test
  void aLineThatShowsNoDayIsRejectedOnceAndLeavesWhenItsFileIsMended() throws IOException {
    Path input = csv("in", "1,mon,nim,1", "2,tue,nim,1", "4,tue,nim,1,2", "\"3 mon nim 1");
    for (String day : List.of("mon", "tue", "mon")) {
      label(input, REPLACE, "--where=day=" + day, "--max-rejects=2").exits(0);
    }
    assertThat(rejects()).hasSize(2);
    label(csv("in", "1,mon,nim,1", "2,tue,nim,1", "3,mon,nim,1", "4,tue,nim,1"), REPLACE, MONDAY)
        .exits(0);
    assertThat(rejects()).singleElement().asString().contains("4,tue");
  }

  @Test
  void aRejectIsMendedOnceInAnyNumberOfRounds() throws IOException {
    label(csv("in", "1,mon,nim,1", "2,mon,nmi,1", "3,mon,nim,-1"), REPLACE, MONDAY).exits(3);
    Path mended = folder.resolve("mended.jsonl");
    Files.writeString(mended, String.join("\n", rejects()).replace("nmi", "nim"));
    label(mended, APPEND).exits(3);
    label(mended, APPEND).exits(3);
    assertThat(rejects()).singleElement().asString().contains("in.csv", "line 4");
    Files.writeString(mended, Files.readString(mended).replace("\"-1\"", "\"1\""));
    label(mended, APPEND).exits(0);
    label(Files.copy(mended, folder.resolve("copy.jsonl")), APPEND).exits(0);
    assertThat(ids()).containsExactly("1", "2", "3");
    assertThat(rejects()).isEmpty();

    label(csv("in", "1,mon,nim,1", "2,mon,nim,1", "3,mon,nim,1"), "--overwrite").exits(0);
    label(mended, APPEND).exits(0);
    assertThat(ids()).containsExactly("1", "2", "3");
  }

  @Test
  void aBrokenLineIsMendedWithTheDayOfItsFolder() throws IOException {
    Path day = Files.createDirectories(folder.resolve("lake/day=mon"));
    Files.writeString(day.resolve("in.csv"), "id,variant,pile\n1,nim,1\n2,nim,1,2\n");
    label(day.getParent(), REPLACE, MONDAY).exits(3);
    String line =
        rejects().get(0).replace("\"2,nim,1,2\"", "{\"id\":2,\"variant\":\"nim\",\"pile\":1}");
    Path mended = Files.writeString(folder.resolve("mended.jsonl"), line);
    assertThat(refused(mended, APPEND)).contains("Add \"day\": \"mon\"");
    label(Files.writeString(mended, line.replace("{\"id", "{\"day\":\"mon\",\"id")), APPEND)
        .exits(0);
    assertThat(ids()).containsExactly("1", "2");
    assertThat(rejects()).isEmpty();
  }

  @Test
  void aMendedCopyAmongTheFilesOfItsDayStandsForItsRow() throws IOException {
    Path lake = csv("lake/in", "1,mon,nim,1", "2,mon,nmi,1").getParent();
    label(lake, REPLACE, MONDAY).exits(3);
    Files.writeString(lake.resolve("mended.jsonl"), rejects().get(0).replace("nmi", "nim"));
    label(lake, REPLACE, MONDAY).exits(0);
    assertThat(ids()).containsExactly("1", "2");
    assertThat(rejects()).isEmpty();
    csv("lake/in", "1,mon,nim,1", "2,mon,nim,1");
    assertThat(refused(lake, REPLACE, MONDAY)).contains("Remove the copy");
  }

  /** Returns a file of the rejects that have this text, with their variant mended. */
  private Path mend(Path rejects, String text) throws IOException {
    return Files.write(
        Files.createTempFile(folder, "mended", ".jsonl"),
        Snapshot.linesIn(rejects).stream()
            .filter(line -> line.contains(text))
            .map(line -> line.replace("nmi", "nim"))
            .toList());
  }

  @Test
  void rejectsAtTheSamePlaceOnTwoDaysAreToldApart() throws IOException {
    label(csv("today", "1,mon,nim,1", "2,mon,nmi,1", "\"x"), REPLACE, MONDAY).exits(3);
    label(csv("today", "3,tue,nim,1", "4,tue,nmi,1"), REPLACE, "--where=day=tue").exits(3);
    Path monday = mend(out.resolve("_rejects"), "mon");
    label(monday, APPEND).exits(0);
    label(Files.copy(monday, folder.resolve("again.jsonl")), APPEND).exits(0);
    assertThat(ids()).containsExactly("1", "2", "3");
    assertThat(rejects()).as("Monday's broken line, and Tuesday's row").hasSize(2);
  }

  @Test
  void aRejectThatWasMovedAwayTakesNoOtherWithIt() throws IOException {
    label(csv("today", "1,mon,nim,1", "2,mon,nmi,1"), REPLACE, MONDAY).exits(3);
    Path monday = mend(out.resolve("_rejects"), "mon");
    FileUtils.cleanDirectory(out.resolve("_rejects").toFile());
    label(csv("today", "3,tue,nim,1", "4,tue,nmi,1"), REPLACE, "--where=day=tue").exits(3);
    label(monday, APPEND).exits(0);
    assertThat(ids()).containsExactly("1", "2", "3");
    assertThat(rejects()).singleElement().asString().contains("tue");
  }

  @Test
  void eachDayMayHaveItsOwnPlaceForRejects() throws IOException {
    for (String day : List.of("1", "2")) {
      Path rejects = folder.resolve(day + ".jsonl");
      Path input = csv("today", day + "0,d,nim,1", day + "1,d,nmi,1");
      label(input, APPEND, "--batch-id", day, "--rejects", rejects).exits(3);
      label(mend(rejects, ""), APPEND, "--fail-fast").exits(0);
    }
    assertThat(ids()).containsExactly("10", "11", "20", "21");
  }

  @Test
  void twoResultsThatShareAPlaceForRejectsKeepTheirOwn() throws IOException {
    Path shared = folder.resolve("shared");
    for (String name : List.of("a", "b", "b")) {
      out = folder.resolve("out-" + name);
      label(
              csv(name, "1,mon,nim,1", "2,mon,nmi,1"),
              REPLACE,
              MONDAY,
              "--max-rejects=1",
              "--rejects",
              shared)
          .exits(0);
    }
    assertThat(Snapshot.linesIn(shared)).hasSize(2);
  }

  @Test
  void aRowThatIsRejectedAsTwoGamesIsMendedAsBoth() throws IOException {
    Path piles = Files.writeString(folder.resolve("piles.csv"), "id,pile\n1,4\n2,x5\n");
    List<String> variants = List.of("--variant=nim", "--variant=kayles");
    variants.forEach(variant -> label(piles, APPEND, variant).exits(3));
    Path mended =
        Files.writeString(
            folder.resolve("m.jsonl"), String.join("\n", rejects()).replace("x5", "5"));
    variants.forEach(variant -> label(mended, APPEND, variant).exits(0));
    assertThat(Duck.query("SELECT variant, grundy FROM " + Duck.scan(out) + " WHERE id = '2'"))
        .containsExactlyInAnyOrder("nim|5", "kayles|4");
    assertThat(rejects()).isEmpty();
  }

  @Test
  void aSumIsMendedOnlyAsAWhole() throws IOException {
    label(csv("in", "1,mon,nim,3", "1,mon,nmi,4", "2,mon,nim,1"), "--sum-by=id").exits(3);
    Path rejects = out.resolve("_rejects");
    assertThat(refused(mend(rejects, "\"nmi\""), APPEND, "--sum-by=id")).contains("together");
    label(mend(rejects, ""), APPEND, "--sum-by=id").exits(0);
    assertThat(Duck.query("SELECT grundy FROM " + Duck.scan(out) + " WHERE id = '1'"))
        .containsExactly("7");
  }

  @Test
  void aDayThatComesAgainUnderAnotherNameLeavesNoOldPartition() throws IOException {
    Path first = csv("lake/a", "1,mon,nim,1", "2,mon,kayles,1");
    label(first.getParent(), PARTITIONS, "--partition-by=day,variant").exits(0);
    Files.delete(first);
    assertThat(refused(csv("lake/b", "1,mon,nim,1", "2,mon,nim,1").getParent(), PARTITIONS))
        .contains("variant=kayles");
  }

  @Test
  void aGrowingFolderGoesOnAfterACorrectedFileIsReplaced() throws IOException {
    Path lake = csv("lake/a", "1,mon,nim,1").getParent();
    csv("lake/b", "2,tue,nim,1");
    label(lake, APPEND).exits(0);
    csv("lake/a", "1,mon,kayles,1");
    label(lake, REPLACE, MONDAY).exits(0);
    csv("lake/c", "3,wed,nim,1");
    label(lake, APPEND).exits(0);
    assertThat(ids()).containsExactly("1", "2", "3");
  }

  @Test
  void aFolderOfJsonKeepsItsTypes() throws IOException {
    label(parquet("typed", "1 id, 1.5::DOUBLE AS day"), "--format=jsonl").exits(0);
    label(csv("text", "2,2.5,nim,1"), APPEND, "--format=jsonl").exits(0);
    assertThat(Snapshot.linesIn(out.resolve("variant=nim"))).anyMatch(row -> row.contains(":2.5,"));
  }

  @Test
  void aNewColumnReachesEveryFileOrIsRefused() throws IOException {
    label(parquet("old", "1 id, 'mon' AS day"), REPLACE, MONDAY).exits(0);
    Path wider = parquet("new", "2 id, 'tue' AS day, [1.5] AS note");
    assertThat(label(wider, APPEND).exits(0).err()).contains("gains the columns 'note'");
    assertThat(Duck.query("SELECT id, note::VARCHAR FROM " + Duck.scan(out) + " ORDER BY id"))
        .containsExactly("1|null", "2|[1.5]");

    out = folder.resolve("text");
    label(folder.resolve("old.parquet"), "--format=csv").exits(0);
    assertThat(refused(wider, APPEND, "--format=csv")).contains("'note'", "--keep");
  }

  @Test
  void anObjectStoreTakesRetriesAndMendedRejects() throws IOException {
    SharedSpark.context().hadoopConfiguration().set("fs.store.impl", FakeStore.class.getName());
    Path input = csv("in", "1,mon,nim,1", "2,mon,nmi,1", "3,mon,nim,-1");
    Path mended = folder.resolve("mended.jsonl");
    for (Path file : List.of(input, input, mended, mended)) {
      Cli.run("label", "--input", file, APPEND, "--output=store://disk" + out).exits(3);
      if (file.equals(input)) {
        Files.writeString(mended, rejects().get(0).replace("nmi", "nim") + "\n" + rejects().get(1));
      }
    }
    assertThat(ids()).containsExactly("1", "2");
    assertThat(rejects()).singleElement().asString().contains("line 4");
    assertThat(out.resolve("_nimsum").toFile().list()).hasSize(1);
    assertThat(out.resolve("_SUCCESS")).exists();
  }

  /** As the release before histories wrote it. */
  @Test
  void theFilesOfAResultThatHasOnlySummariesAreKnownToo() throws IOException {
    Path lake = csv("lake/a", "1,mon,nim,1").getParent();
    Files.setLastModifiedTime(lake.resolve("a.csv"), FileTime.fromMillis(1000));
    label(lake, APPEND).exits(0);
    FileUtils.deleteDirectory(out.resolve("_nimsum").toFile());
    csv("lake/b", "2,tue,nim,1");
    label(lake, APPEND).exits(0);
    label(lake, APPEND).exits(0);
    assertThat(ids()).containsExactly("1", "2");
  }

  @Test
  void aWrongModeOrLimitIsNamed() throws IOException {
    Path input = csv("in", "1,mon,nim,1");
    assertThat(label(input, "--mode=upsert").exits(2).err())
        .contains("'upsert'", "append, replace, overwrite-partitions")
        .doesNotContain("_");
    assertThat(label(input, "--max-rejects=101%").exits(2).err()).contains("0% to 100%");
  }
}
