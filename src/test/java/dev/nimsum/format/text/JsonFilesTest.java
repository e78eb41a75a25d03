package dev.nimsum.format.text;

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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON of every shape and size. In the texts below, a slash ends a line and ' stands for ". */
class JsonFilesTest {
  @TempDir Path folder;

  private Cli.Result label(String name, String text) throws IOException {
    Path file = Files.writeString(folder.resolve(name), text.replace('/', '\n').replace('\'', '"'));
    return Cli.run("label", "--input", file, "--variant=nim", "--format=jsonl", "--output=-");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'id':1,'piles':[1,2,3]},{'id':2,'piles':[3,5]}]",
        "\ufeff[/  {/    'id': 1,/    'piles': [/1,/2,/3]/  },/  {'id': 2, 'piles': [3, 5]}/]/",
        "{/  'id': 1,/  'piles': [1, 2, 3]/}/{/  'id': 2,/  'piles': [3, 5]/}"
      })
  void recordsAreRows(String text) throws IOException {
    List<String> rows = label("in.json", text).exits(0).lines();
    assertThat(rows).hasSize(2);
    assertThat(rows.get(0)).contains("\"id\":1,", "\"winner\":\"second\",\"grundy\":0");
    assertThat(rows.get(1)).contains("\"id\":2,", "\"winner\":\"first\",\"grundy\":6");
  }

  @ParameterizedTest
  @ValueSource(strings = {"in.json", "in.json.gz"})
  void aLargeArrayFromDuckDbKeepsItsValues(String name) {
    String rows =
        "SELECT i id, 'é😀\"],' || i note, sqrt(i) root, [i, 7] piles FROM range(50000) r(i)";
    Path input = folder.resolve(name);
    Path output = folder.resolve("out.parquet");
    Duck.query("COPY (%s) TO '%s' (FORMAT json, ARRAY true)".formatted(rows, input));
    Cli.run("label", "--input", input, "--variant=nim", "--output", output).exits(0);
    assertThat(
            Duck.difference(
                "SELECT *, 'DOUBLE', xor(id, 7) FROM (" + rows + ")",
                "SELECT id, note, root, piles, typeof(root), grundy FROM " + Duck.scan(output)))
        .isEmpty();
  }

  @Test
  void aBadRecordIsRejectedByItsNumber() throws IOException {
    Cli.Result result = label("in.json", "[{'piles':1},//null,{'piles':1,'piles':2},{'piles':-1}]");
    assertThat(result.exits(3).lines()).hasSize(1);
    assertThat(result.err())
        .contains(
            "\"row 2\",\"reason\":\"malformed_row",
            "\"row 3\",\"reason\":\"malformed_row",
            "\"row 4\",\"reason\":\"negative_pile");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "in.json; [{'piles':1},/{'piles':2}; is cut off, or is not valid JSON; on line 2",
        "in.json; [{'piles':1}]/[{'piles':2}]; more follows the end of the array; on line 2",
        "in.json; []; the input has no rows; in.json",
        "in.txt; [[[2, 6, 0], [0, 1, 0]]]; is a JSON array of lists; an object for each position",
        "in.json; [3, 5]; is a JSON array of lists or values; an object for each position",
        "in.json; {/  '2,6|1,4': 0.9/}/; single JSON object; an object for each position",
        "in.json; {'2,6|1,4': 0.9}; single JSON object; '2,6|1,4'"
      })
  void otherJsonIsRefusedForWhatItIs(String name, String text, String what, String more)
      throws IOException {
    assertThat(label(name, text).exits(2).err()).contains(what, more);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id':9007199254740993.0,'t':0.10000000000000001,'s':'\\ud83d\\ude00','piles':1}/{'id':1,'t':1.5,'piles':1}",
        "[{'id':9007199254740993.0,'t':0.10000000000000001,'s':'😀','piles':1},{'id':1,'piles':1}]"
      })
  void valuesPassThroughUnchanged(String text) throws IOException {
    assertThat(label("in.json", text).exits(0).out())
        .contains("\"id\":9007199254740993.0,\"t\":0.1,\"s\":\"😀\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'s':'a\\ud83db'", "'s':['\\ude00\\ud83d']", "'s':{'\\ud83d':1}"})
  void halfACharacterRejectsItsRow(String member) throws IOException {
    Cli.Result result = label("in.jsonl", "{'piles':1," + member + "}/{'piles':2}");
    assertThat(result.exits(3).lines()).hasSize(1);
    assertThat(result.err()).contains("malformed_row");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'%s'", "%s", "0.%s", "{'%s':1}"})
  void onlyTheLimitOnARowBoundsItsValues(String shape) throws IOException {
    String value = shape.formatted("7".repeat(21_000_000));
    String out = label("in.json", "[{'piles':1,'long':" + value + "}]").exits(0).out();
    assertThat(out.contains("\"long\":" + value.replace('\'', '"') + ",")).isTrue();
  }
}
