package dev.nimsum.read.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.UsageException;
import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.judge.Solvers;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Engine;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.TestFile;
import dev.nimsum.read.files.JudgeFiles.Answers;
import dev.nimsum.storage.LocalDisk;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every file starts with a digit, so that only its name and its place can tell what it is. */
class TestFinderTest {
  private static final Configuration HADOOP = LocalDisk.install(new Configuration());

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();
  private @Nullable JudgeFiles judge = judge(Answers.OPTIONAL, false);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1.in 1.out 1.ans 2.in 2.a 3.in | 1.in=1.ans 2.in=2.a 3.in=",
        "01 01.a 02 | 01=01.a 02=",
        "1.txt 1.ans 2.inp 2.out | 1.txt=1.ans 2.inp=2.out",
        "t.IN t.OUT U.In u.aNs | U.In=u.aNs t.IN=t.OUT",
        "a.in a.ans A.in A.ans b.in B.in b.ans | A.in=A.ans B.in= a.in=a.ans b.in=b.ans",
        "in/1.txt out/1.txt in/max.txt in/2.dat | in/1.txt=out/1.txt in/2.dat= in/max.txt=",
        "in/1.in output/1.in in/2.in output/2.out | in/1.in=output/1.in in/2.in=output/2.out",
        "Input/input0.txt OUTPUT/output0.txt | Input/input0.txt=OUTPUT/output0.txt",
        "in/a/1 out/a/1 in/b/1 out/b/1 | in/a/1=out/a/1 in/b/1=out/b/1",
        "a/in/1 a/out/1 b/in/1 b/out/1 | a/in/1=a/out/1 b/in/1=b/out/1",
        "cases/1 out/1 | cases/1=out/1",
        "nim.in.1 nim.out.1 time-out.in _x.in | _x.in= nim.in.1=nim.out.1 time-out.in=",
        "a/1.in a/1.ans out/1.in out/1.ans | a/1.in=a/1.ans out/1.in=out/1.ans",
        "1.in 1.desc README README.txt testdata.yaml in/readme out/readme | 1.in="
      })
  void testsAreFoundWithTheirAnswers(String files, String expected) throws IOException {
    put(files);
    for (boolean anyName : new boolean[] {false, true}) {
      judge = judge(Answers.OPTIONAL, anyName);
      assertThat(read("")).isEqualTo(expected);
      assertThat(read("*")).isEqualTo(expected);
      assertThat(read(files).split(" ")).containsExactlyInAnyOrder(expected.split(" "));
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void anAnswerIsFoundOutsideTheInput() throws IOException {
    put("in/1 out/1 in/2 out/2 cases/3.in out/3.out");
    assertThat(read("in/2 cases")).isEqualTo("in/2=out/2 cases/3.in=");
  }

  @Test
  void whatIsNotReadIsNamed() throws IOException {
    put("in/1 out/1 out/2 3.ans output4.txt 5.dat");
    assertThat(read("")).isEqualTo("in/1=out/1");
    assertThat(String.join("", warnings)).contains("out/2", "3.ans", "output4.txt", "5.dat");
  }

  @Test
  void tablesStayTables() throws IOException {
    put("in/a.csv out/a.csv");
    Files.writeString(folder.resolve("in/b.txt"), "piles\n1 2\n");
    assertThat(read("in")).isEqualTo("in/a.csv in/b.txt");
  }

  @Test
  void aLinkedTestCountsOnceUnderItsOwnName() throws IOException {
    put("data/z/1.in data/z/1.ans data/z/2.in data/z/2.ans pool/3.in pool/3.ans");
    link("data/a/1.in", "../z/1.in");
    link("data/a/1.ans", "../z/1.ans");
    link("data/a/two.in", "../z/2.in");
    link("data/b", "z");
    link("data/c/3.in", "../../pool/3.in");
    link("data/d", "../pool");
    assertThat(read("data"))
        .isEqualTo("data/c/3.in=pool/3.ans data/z/1.in=data/z/1.ans data/z/2.in=data/z/2.ans");
    assertThat(warnings).isEmpty();
  }

  @Test
  void eachCopyOfAnAnswerIsChecked() throws IOException {
    put("a/1.in a/1.ans b/1.ans");
    link("b/1.in", "../a/1.in");
    assertThat(read("")).isEqualTo("a/1.in=a/1.ans b/1.in=b/1.ans");
    judge = judge(Answers.NONE, false);
    assertThat(read("")).isEqualTo("a/1.in=a/1.ans");
  }

  @Test
  void groupsThatAllLinkToEachOtherEnd() throws IOException {
    for (int group = 0; group < 14; group++) {
      put("g" + group + "/1.in");
      for (int other = 0; other < 14; other++) {
        link("g" + group + "/to" + other, "../g" + other);
      }
    }
    assertThat(read("").split(" ")).hasSize(14).allMatch(test -> test.matches("g\\d+/1.in="));
  }

  @Test
  void aLinkBackIsNotFollowedAmongTablesEither() throws IOException {
    put("data/a.csv other.csv");
    link("data/here", ".");
    link("data/up", "..");
    judge = null;
    assertThat(read("data")).isEqualTo("data/a.csv");
    assertThat(warnings).singleElement().asString().contains("data/here", "data/up");
  }

  @ParameterizedTest
  @ValueSource(strings = {"in/2.in", "in/1.ans", "in/group.2", "out", "out/1.in", "in/gone"})
  void aLinkThatLeadsNowhereIsRefused(String name) throws IOException {
    put("in/1.in");
    link(name, "gone");
    assertThatThrownBy(() -> read("in"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(name + " is a symbolic link to gone");
  }

  private static JudgeFiles judge(Answers answers, boolean anyName) {
    return new JudgeFiles(Solvers.protocol("cases"), answers, anyName);
  }

  private void put(String names) throws IOException {
    for (String name : names.split(" ", -1)) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), "1\n1\n1\n");
    }
  }

  private void link(String name, String target) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.createSymbolicLink(folder.resolve(name), Path.of(target));
  }

  /** Each test as {@code test=answer}, and each table by its name alone. */
  private String read(String inputs) throws IOException {
    var expected = ExpectedColumns.ofPositions(ColumnChoices.BY_NAME);
    FileLister.Listing listing =
        FileLister.list(
            Stream.of(inputs.split(" ", -1)).map(folder::resolve).map(Locations::of).toList(),
            new InputRequest(
                List.of(), null, null, null, false, expected, Engine.AUTO, RowFilter.ALL, judge),
            HADOOP,
            warning -> warnings.add(warning.toString()));
    List<String> read = new ArrayList<>();
    for (InputFile file : listing.files()) {
      TestFile test = listing.tests().get(file.status().getPath());
      read.add(name(file.status().getPath()) + (test == null ? "" : "=" + name(test.answer())));
    }
    return String.join(" ", read);
  }

  private String name(org.apache.hadoop.fs.@Nullable Path file) {
    return file == null ? "" : folder.relativize(Locations.toLocal(file)).toString();
  }
}
