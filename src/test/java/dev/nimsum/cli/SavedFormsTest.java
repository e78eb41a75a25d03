package dev.nimsum.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same four positions, saved and typed in many ways, always get the same labels. */
class SavedFormsTest {
  private static final Path FILES = Path.of("src/test/resources/ordinary-files");
  private static final List<String> LABELS =
      List.of("1 second 0", "2 first 6", "3 first 1", "4 first 1");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "clean.csv",
        "column-per-pile.csv",
        "excel-semicolons.csv",
        "excel-unicode-text.txt",
        "lines.jsonl",
        "pandas-cells.csv",
        "title-rows.csv"
      })
  void readsOrdinaryFilesWithNoOptions(String name) throws IOException {
    assertThat(Labeled.run(folder, 0, FILES.resolve(name)).labels()).isEqualTo(LABELS);
  }

  @Test
  void readsGbkOnceItIsNamed() throws IOException {
    Path file = FILES.resolve("chinese-gbk.csv");
    assertThat(Labeled.run(folder, 2, file).result().err()).contains("--encoding");
    Labeled run = Labeled.run(folder, 0, file, "--encoding", "gbk");
    assertThat(run.labels()).isEqualTo(LABELS);
    assertThat(run.rows().stream().map(row -> row.get("备注").asText()))
        .containsExactly("必败", "必胜", "台阶", "集合");
  }

  @Test
  void rejectsEachBadRowWithItsReason() throws IOException {
    Labeled run = Labeled.run(folder, 3, FILES.resolve("bad-rows.csv"));
    assertThat(run.labels()).containsExactly("1 second 0", "11 second 0");
    assertThat(run.faults())
        .zipSatisfy(
            List.of(
                "line 3: unknown_variant: .*'nimm'.*\\bnim\\b.*",
                "line 4: negative_pile: .*'-1'.*",
                "line 5: bad_pile: .*'1.5'.*",
                "line 6: bad_pile: .*cut short.*",
                "line 7: pile_too_large: .*",
                "line 8: malformed_row: .*quotes.*",
                "line 9: bad_params: .*0.*",
                "line 10: missing_position: .*",
                "line 11: ambiguous_number: .*rounded.*"),
            (fault, pattern) -> assertThat(fault).matches(pattern));
    assertThat(run.rejects().get(0).get("row").get("piles").asText()).isEqualTo("3 5");
    assertThat(run.rejects().get(5).get("row").asText()).isEqualTo("7,nim,1,2,3");
  }

  @Test
  void readsAFolderInWhichEveryFileIsSavedAnotherWay() throws IOException {
    String clean = Files.readString(FILES.resolve("clean.csv"));
    String tabs = clean.replace(',', '\t').replace("2\t5", "2,5");
    List<String> forms =
        List.of(
            clean.replace("\n", "\r\n"),
            clean.replace('\n', '\r'),
            clean.strip(),
            clean.replace("\n", ",\n") + ",,,\n",
            tabs,
            tabs.replace('\t', '|'),
            tabs.replace("\t", ", "),
            "sep=;\n" + tabs.replace('\t', ';'),
            tabs.replace("\"", "").replaceAll("[^\t\n]+", "\"$0\"").replace('\t', ','),
            "Exported,2024-05-01\nGame,several\n\n" + clean,
            clean.replace("variant,piles", "Game,HEAPS").replace("nim", " NIM"),
            clean.replace("nim", "尼姆").replace("staircase", "台阶").replace("subtraction", "集合"),
            clean.replace("1 2 3", "１、２、３").replace("3 5", "3.0 5.00").replace("2 4 7", "{2;4;7}"),
            """
            heap 10,heap 9,variant,id,heap 8
            3,2,nim,1,1
            NA,5,nim,2,3
            3,1,staircase,3,2
            7,4,"subtraction:5 2",4,2
            """);
    Path input = Files.createDirectory(folder.resolve("in"));
    for (int i = 0; i < forms.size(); i++) {
      Files.writeString(input.resolve(i + ".csv"), forms.get(i));
    }
    Files.writeString(input.resolve("big-endian.CSV"), clean, UTF_16);
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(input.resolve("a.tsv.gz")))) {
      out.write(tabs.getBytes(UTF_8));
    }
    Files.copy(FILES.resolve("lines.jsonl"), input.resolve("lines.jsonl"));

    assertThat(Labeled.run(folder, 0, input).labels())
        .isEqualTo(
            Collections.nCopies(forms.size() + 3, LABELS).stream().flatMap(List::stream).toList());
  }

  @Test
  void optionsSayWhatAFileCannot() throws IOException {
    Path file = Files.writeString(folder.resolve("in.dat"), "1.000:1.001\n7:7\n");
    Labeled run =
        Labeled.run(
            folder,
            0,
            file,
            "--no-header",
            "--delimiter=:",
            "--thousands=.",
            "--variant=nim",
            "--pile-columns=c1,c2");
    assertThat(run.rows().stream().map(row -> row.get("grundy").asLong())).containsExactly(1L, 0L);
  }

  @Test
  void jsonNeverGroupsThousands() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("in.jsonl"),
            "{\"id\":1,\"piles\":[100,100]}\n{\"id\":2,\"piles\":\"100,100\"}\n");
    assertThat(Labeled.run(folder, 0, file, "--variant=nim", "--thousands=,").labels())
        .containsExactly("1 second 0", "2 first 100100");
  }
}
