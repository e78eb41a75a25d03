package dev.nimsum.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files and names that Spark's own CSV reader misreads without a word. */
class TextTrapsTest {
  @TempDir Path folder;

  @Test
  void headersInAnotherOrderAreMatchedByName() throws IOException {
    write("in/a.csv", "id,variant,piles\n1,nim,2\n");
    write("in/b.csv", "piles,variant,id\n3,nim,4\n");
    assertThat(Labeled.run(folder, 0, folder.resolve("in")).labels())
        .containsExactly("1 first 2", "4 first 3");
  }

  @Test
  void extraFieldsAndStrayQuotesRejectOnlyTheirOwnRows() throws IOException {
    Path file =
        write(
            "in.csv",
            """
            id,variant,piles,note
            1,nim,1,2,3
            2,nim,"3 5,
            3,nim,4,"C:\\"
            4,nim,5,"say ""hi""\"
            """);
    Labeled run = Labeled.run(folder, 3, file);
    assertThat(run.labels()).containsExactly("3 first 4", "4 first 5");
    assertThat(run.rows().stream().map(row -> row.get("note").asText()))
        .containsExactly("C:\\", "say \"hi\"");
    assertThat(run.faults())
        .satisfiesExactly(
            fault -> assertThat(fault).startsWith("line 2: malformed_row").contains("5 fields"),
            fault ->
                assertThat(fault).startsWith("line 3: malformed_row").contains("never closed"));
  }

  @Test
  void aPileInEachOfThirtyThousandColumns() throws IOException {
    Path file = write("in.csv", "id," + numbered("pile") + "\n1," + numbered("") + "\n");
    // The XOR of 1 to n is n whenever 4 divides n.
    assertThat(Labeled.run(folder, 0, file, "--variant=nim").labels())
        .containsExactly("1 first 30000");
  }

  @Test
  void oddNamesAndPlainSubfoldersAreRead() throws IOException {
    write("in/.x.csv", "id,piles\n1,1\n");
    Path underscore = write("in/_x.csv", "id,piles\n2,2\n");
    write("in/more/y.csv", "id,piles\n3,3\n");
    write("in/r1.csv", "id,piles\n4,4\n");
    Path brackets = write("in/r[1].csv", "id,piles\n5,5\n");
    write("in/z 10%: é.csv", "id,piles\n6,6\n");
    assertThat(Labeled.run(folder, 0, folder.resolve("in"), "--variant=nim").labels())
        .containsExactlyInAnyOrder(
            "1 first 1", "2 first 2", "3 first 3", "4 first 4", "5 first 5", "6 first 6");
    assertThat(Labeled.run(folder, 0, brackets, "--input", underscore, "--variant=nim").labels())
        .containsExactly("5 first 5", "2 first 2");
  }

  @Test
  void aGapIsAnEmptyPileOnlyWhereItCanBeNothingElse() throws IOException {
    Path file =
        write("in.csv", "id,game,pile1,pile2,pile3\n1,staircase,1,,3\n2,nim,1,,3\n3,nim,n/a,1,\n");
    Labeled run = Labeled.run(folder, 3, file);
    assertThat(run.labels()).containsExactly("2 first 2");
    assertThat(run.faults())
        .satisfiesExactly(
            fault -> assertThat(fault).contains("line 2", "pile 2 is missing"),
            fault -> assertThat(fault).contains("line 4", "pile 1 is missing"));
  }

  @Test
  void unquotedListsInAFileWithNoHeaderAreNotCutShort() throws IOException {
    Path file = write("in.csv", "nim,1,2,3\nnim,4,5\n");
    Labeled run =
        Labeled.run(folder, 2, file, "--no-header", "--variant-column=c1", "--piles-column=c2");
    assertThat(run.result().err()).contains("quote each list");
  }

  @Test
  void aFileTooLargeToPlanOnTheDriverSplitsBetweenItsQuotedLineBreaks() throws IOException {
    String note = "\"" + "0,nim,7,not a row\n".repeat(999) + "\"\n";
    String rows =
        IntStream.rangeClosed(1, 2000)
            .mapToObj(id -> id + ",nim," + id + "," + note)
            .collect(Collectors.joining());
    Path file = write("in.csv", "id,variant,piles,note\n" + rows + "2001,nim,-1,\n");
    Labeled run = Labeled.run(folder, 3, file, "--keep=id");
    assertThat(run.labels())
        .isEqualTo(IntStream.rangeClosed(1, 2000).mapToObj(id -> id + " first " + id).toList());
    assertThat(run.faults()).singleElement().asString().startsWith("line 2000002: negative_pile");
  }

  @Test
  void anInputWithNoRowsSaysSo() throws IOException {
    for (String text : new String[] {"", "variant,piles\n,\n"}) {
      assertThat(Labeled.run(folder, 2, write("in.csv", text)).result().err()).contains("no rows");
    }
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static String numbered(String prefix) {
    return IntStream.rangeClosed(1, 30_000)
        .mapToObj(number -> prefix + number)
        .collect(Collectors.joining(","));
  }
}
