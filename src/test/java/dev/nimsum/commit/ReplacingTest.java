package dev.nimsum.commit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nimsum.commit.mode.WriteModes;
import dev.nimsum.storage.LocalDisk;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a local result keeps when it changes: its place on the disk, and its ACLs. */
class ReplacingTest {
  @TempDir Path folder;
  private int runs;

  /** The names under which files are forced show when that was: before the swap, or after. */
  @ParameterizedTest
  @ValueSource(strings = {"--overwrite", "--mode=append"})
  void newFilesThenTheJournalThenTheRenamesAreForced(String mode) throws Exception {
    label("out");
    List<String> forced;
    try (Recording recording = new Recording()) {
      recording.enable("jdk.FileForce").withoutThreshold();
      recording.start();
      label("out", mode);
      recording.dump(folder.resolve("events.jfr"));
      forced =
          RecordingFile.readAllEvents(folder.resolve("events.jfr")).stream()
              .sorted(Comparator.comparing(RecordedEvent::getStartTime))
              .map(event -> event.getString("path"))
              .toList();
    }
    int journal = forced.stream().map(path -> path.endsWith("/journal")).toList().indexOf(true);
    String home = folder.toRealPath().toString();
    assertThat(forced.subList(0, journal))
        .filteredOn(
            path ->
                path.matches(
                    ".*/new/(\\d+|.*~parquet|.*/_summary.json|.*/_SUCCESS|.*/_nimsum/0\\.json)"))
        .hasSize(5);
    assertThat(forced.get(journal + 1)).isEqualTo(home + "/.nimsum-out");
    assertThat(forced.subList(journal + 2, forced.size()))
        .contains(home, home + "/out", home + "/out/variant=nim");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--overwrite", "--mode=append"})
  void aFolderAndItsFilesKeepTheirAcls(String mode) throws Exception {
    label("out");
    acl(
        "setfacl -R -m user:4001:rX,user:4002:-,group::- out && setfacl -m default:user:4003:r out");
    String before = acl("getfacl -nc out out/variant=nim out/_summary.json");
    String part = acl("getfacl -nc out/*/part-*");
    label("out", mode);
    assertThat(acl("getfacl -nc out out/variant=nim out/_summary.json")).isEqualTo(before);
    assertThat(acl("getfacl -nc out/*/part-*")).isIn(part, part + part).contains("user:4002:---");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out", "out.csv"})
  void anAclThatWasTakenAwayIsNotInheritedAgain(String name) throws Exception {
    acl("setfacl -m default:user:4001:rwx .");
    label(name);
    acl("setfacl -Rb out* && chmod -R g+rX,o-rwx out*");
    label(name, "--overwrite");
    assertThat(acl("getfacl -nR out*")).contains("group::r").doesNotContain("4001");
  }

  @Test
  void theWorkForAResultIsClosedToThoseWhomItsAclKeepsOut() throws Exception {
    label("out");
    acl("setfacl -m user:4002:- out");
    var hadoop = LocalDisk.install(new Configuration());
    try (StagedOutput unused =
        Staging.begin(folder + "/out", WriteModes.OVERWRITE, null, List.of(), null, hadoop)) {
      assertThat(acl("getfacl -nc .nimsum-out/*/")).contains("user:4002:---");
    }
  }

  private void label(String output, String... more) throws IOException {
    Path input = Files.writeString(folder.resolve(++runs + ".csv"), "variant,pile\nnim," + runs);
    Stream<Object> usual = Stream.of("label", "--input", input, "--output", folder.resolve(output));
    Cli.run(Stream.concat(usual, Stream.of(more)).toArray()).exits(0);
  }

  private String acl(String script) throws Exception {
    Process process =
        new ProcessBuilder("sh", "-c", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String text = new String(process.getInputStream().readAllBytes(), UTF_8);
    assumeTrue(
        process.waitFor() != 127 && !text.contains("not supported"), "needs ACLs and setfacl");
    assertThat(process.exitValue()).as(text).isZero();
    return text;
  }
}
