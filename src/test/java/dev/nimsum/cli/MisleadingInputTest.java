package dev.nimsum.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes whose first symptom points somewhere else. */
class MisleadingInputTest {
  @TempDir Path folder;

  private static Cli.Result run(String words, Object last) {
    return Cli.run((Object[]) (words + " " + last).split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "label --input x --ouput          | Unknown option: '--ouput' | --output",
        "generate --variant nim --row     | Unknown option: '--row'   | --rows",
        "generate --variant nim --size -5..3 --output | --size is '-5..3' | negative"
      })
  void theOptionAtFaultIsNamed(String words, String fault, String hint) {
    assertThat(run(words, "-").exits(2).err()).contains(fault, hint).doesNotContain("Expected");
  }

  @Test
  void anArrowStreamIsCalledThat() throws IOException {
    byte[] start = HexFormat.of().parseHex("ffffffff780000001000000000000a000c00060005000800");
    Path file = Files.write(folder.resolve("data.arrow"), start);
    assertThat(run("label --output - --input", file).exits(2).err()).contains("Arrow IPC");
  }

  @Test
  void aBFileIsCalledThatAndItsAdviceWorks() throws IOException {
    String terms = "0 0\n1 1\n2 2\n3 3\n4 1\n";
    Path file = Files.writeString(folder.resolve("b002186.txt"), "# Kayles, from 0\n" + terms);
    assertThat(run("label --variant kayles --output - --input", file).exits(2).err())
        .contains("OEIS b-file");
    Files.writeString(file, "pile grundy\n" + terms);
    Cli.run(
            "verify",
            "--variant=kayles",
            "--delimiter= ",
            "--grundy-column=grundy",
            "--input=" + file,
            "--output=" + folder.resolve("out"))
        .exits(0);
  }

  @Test
  void theRejectOfACommentSaysWhatItLooksLike() throws IOException {
    Path csv =
        Files.writeString(
            folder.resolve("in.csv"), "id,piles\n#1,3\n# end\n#old, new, all\n#2,x\n#N/A,x\n");
    Labeled run = Labeled.run(folder, 3, csv, "--variant=nim");
    assertThat(run.labels()).containsExactly("#1 first 3");
    assertThat(run.faults())
        .map(fault -> fault.contains("looks like a comment"))
        .containsExactly(true, true, false, false);
    Path json = Files.writeString(folder.resolve("in.jsonl"), "{\"piles\": [1]}\n# end\n");
    assertThat(Labeled.run(folder, 3, json, "--variant=nim").faults())
        .singleElement()
        .asString()
        .contains("looks like a comment");
  }
}
