package dev.nimsum.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.batch.Json;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs whose options name fields, in files that DuckDB writes and reads. */
class NestedFieldsTest {
  /** Small piles come first, since batches of those are read as bytes. */
  private static final String ROWS =
      """
      SELECT i AS id,
        CASE WHEN i <> 19001 THEN {
          'split': if(i % 3 = 0, 'test', 'train'),
          'tags': [{'n': i}],
          'game': {
            'name': 'nim',
            'piles': CASE WHEN i <> 19002 THEN
              [i % 7, i % 5, if(i < 15000, 3, 9223372036854775807 - i % 2)] END},
          'index': 9223372036854775807 - i} END AS extra,
        {'truth': if(xor(i % 7, i % 5) = 3 AND i < 15000, 'second', 'first')} AS reward
      FROM range(20000) t(i)
      """;

  private static final String POSITION =
      " --variant-column extra.game.name --piles-column Extra.game.Piles";

  @TempDir static Path inputs;
  @TempDir Path folder;

  @BeforeAll
  static void write() {
    Duck.write(inputs.resolve("struct.parquet"), ROWS);
    String asText =
        "SELECT id, to_json(extra)::VARCHAR AS extra, to_json(reward)::VARCHAR AS reward FROM (%s)"
            .formatted(ROWS);
    Duck.write(inputs.resolve("text.parquet"), asText);
    Duck.query("COPY (%s) TO '%s'".formatted(asText, inputs.resolve("text.csv")));
    Duck.query("COPY (%s) TO '%s' (FORMAT json)".formatted(ROWS, inputs.resolve("objects.jsonl")));
  }

  private Cli.Result run(String command, Path input, Object output, String options) {
    List<Object> words = new ArrayList<>(List.of(command, "--input", input, "--output", output));
    words.addAll(List.of(options.strip().split(" +")));
    return Cli.run(words.toArray());
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static List<JsonNode> rejects(Path result) throws IOException {
    List<JsonNode> rejects = new ArrayList<>();
    try (Stream<Path> files = Files.list(result.resolve("_rejects"))) {
      for (Path file : files.sorted().toList()) {
        for (String line : Files.readAllLines(file)) {
          rejects.add(Json.MAPPER.readTree(line));
        }
      }
    }
    return rejects;
  }

  @ParameterizedTest
  @CsvSource({
    "struct.parquet,auto",
    "struct.parquet,sql",
    "text.parquet,auto",
    "text.csv,auto",
    "objects.jsonl,auto"
  })
  void fieldsAreLabeledKeptAndPartitionedBy(String input, String engine) throws IOException {
    Path output = folder.resolve("out");
    String options = " --keep id,extra,extra.index --partition-by extra.split --engine " + engine;
    run("label", inputs.resolve(input), output, POSITION + options).exits(3);

    String parent = input.startsWith("struct") ? "to_json(extra)" : "extra";
    assertThat(
            Duck.difference(
                "SELECT id::BIGINT, %s::VARCHAR, extra_index, typeof(extra_index), extra_split, variant, grundy FROM %s"
                    .formatted(parent, Duck.scan(output)),
                """
                SELECT id, to_json(extra)::VARCHAR, extra.index, 'BIGINT', extra.split, 'nim',
                  list_reduce(extra.game.piles, lambda a, b: xor(a, b))
                FROM (%s) WHERE extra.game.piles IS NOT NULL
                """
                    .formatted(ROWS)))
        .isEmpty();
    List<JsonNode> rejects = rejects(output);
    assertThat(rejects)
        .extracting(reject -> reject.get("reason").asText())
        .containsExactly("missing_variant", "missing_position");
    assertThat(rejects.get(1).get("row").fieldNames())
        .toIterable()
        .containsExactly("id", "extra", "reward");
  }

  @ParameterizedTest
  @CsvSource({"struct.parquet,objects.jsonl", "text.csv,struct.parquet"})
  void answersAreSelectedMatchedAndGroupedByFields(String input, String answers)
      throws IOException {
    Path output = folder.resolve("out");
    String options =
        " --where extra.split=test --id-column extra.index --winner-column reward.truth --group-by extra.split --answers "
            + inputs.resolve(answers);
    run("verify", inputs.resolve(input), output, POSITION + options).exits(1);

    JsonNode summary = Json.MAPPER.readTree(output.resolve("_summary.json").toFile());
    assertThat(summary.get("rows_checked").asInt()).isEqualTo(6666);
    assertThat(summary.get("rows_wrong").asInt()).isZero();
    assertThat(summary.get("extra_ids").asInt()).as("the answer with no id").isEqualTo(1);
    assertThat(summary.get("groups").toString()).contains("test");
  }

  @Test
  void theOutputHasOnlyTheParentAsItWas() throws IOException {
    Path input =
        file(
            "in.jsonl",
            """
            {"params":{"L":1,"l":2,"R":3},"s":{"a.b":{"x":5,"y":"1"}},"r":{"t":"{\\"ok\\": true}"}}
            {"params":{"L":1,"R":3},"s":{"a.b":{"x":6,"y":1}},"r":{"t":"{\\"ok\\": false}"}}
            """);
    String options =
        "--variant subtraction:{params.L}..{params.R} --pile-columns s.a.b.x,s.a.b.y --where r.t.ok=True --format jsonl";
    assertThat(run("label", input, "-", options).exits(0).out())
        .isEqualTo(
            """
            {"input_params":{"L":1,"l":2,"R":3},"s":{"a.b":{"x":5,"y":"1"}},"r":{"t":"{\\"ok\\": true}"},\
            "variant":"subtraction","params":"1..3","winner":"second","grundy":0}
            """);
  }

  @Test
  void aColumnOfExactlyThatNameWinsAndKeepsIt() throws IOException {
    Path input = file("in.jsonl", "{\"a\":{\"p\":[1]},\"a.p\":[2,4]}\n");
    assertThat(run("label", input, "-", "--variant nim --piles-column a.p --keep a.p").lines())
        .containsExactly("variant,params,a.p,winner,grundy", "nim,,2 4,first,6");
  }

  @Test
  void aCellThatIsNoSoundObjectHasNoFields() throws IOException {
    Path input =
        file(
            "in.csv",
            """
            Week 3
            id;a
            1;"{""pile"":
               ""12,345""}"
            2;[1]
            3;{"pile": 1
            4;{"pile": 1, "pile": 2}
            5;{"pile": 1} {"pile": 2}
            6;{"PILE": 1, "Pile": 2}
            7;
            """);
    Path output = folder.resolve("out");
    run("label", input, output, "--variant nim --piles-column a.pile").exits(3);
    assertThat(Duck.query("SELECT id, grundy FROM " + Duck.scan(output)))
        .containsExactly("1|12345");
    assertThat(rejects(output))
        .hasSize(6)
        .allMatch(reject -> reject.get("reason").asText().equals("missing_position"));
  }

  @Test
  void sumsGoByFields() throws IOException {
    Path input =
        file(
            "in.jsonl",
            """
            {"m":{"id":7,"step":1,"n":5}}
            {"m":{"id":7,"step":2,"n":9}}
            {"m":{"id":8,"step":1,"n":-1}}
            {"m":{"id":7,"step":3,"n":6}}
            """);
    Path output = folder.resolve("out");
    String options =
        "--variant staircase --piles-column m.n --sum-by m.id --step-column m.step --partition-by m.id";
    run("label", input, output, options).exits(3);
    assertThat(Duck.query("SELECT m_id, grundy FROM " + Duck.scan(output))).containsExactly("7|3");
    assertThat(rejects(output)).hasSize(1);
  }

  @Test
  void aSumIsMendedOnlyWhole() throws IOException {
    Path input =
        file(
            "in.jsonl",
            """
            {"m":{"id":7,"n":5}}
            {"m":{"id":8,"n":-1}}
            {"m":{"id":8,"n":2}}
            """);
    Path output = folder.resolve("out");
    String options = "--variant nim --piles-column m.n --sum-by m.id --mode append";
    run("label", input, output, options).exits(3);
    Path half = file("half.jsonl", rejects(output).get(1) + "\n");
    assertThat(run("label", half, output, options).exits(2).err())
        .contains("Append all rejects of a key together");
  }

  @Test
  void partitionsByAFieldAreMendedAndReplacedWithTheirRejects() throws IOException {
    String rows = "SELECT {'day': d, 'piles': [n]} AS a FROM (VALUES %s) t(d, n) ORDER BY ALL";
    Path first =
        Duck.write(folder.resolve("1.parquet"), rows.formatted("(1,-3),(1,1),(2,-4),(2,2)"));
    Path output = folder.resolve("out");
    String options = "--variant nim --piles-column a.piles --partition-by a.day --mode ";
    run("label", first, output, options + "append").exits(3);

    Path again = Duck.write(folder.resolve("2.parquet"), rows.formatted("(2,5),(2,6)"));
    run("label", again, output, options + "overwrite-partitions").exits(0);
    assertThat(rejects(output)).singleElement().asString().contains("[-3]");

    Path mended = file("m.jsonl", rejects(output).get(0).toString().replace("[-3]", "[3]"));
    run("label", mended, output, options + "append --where a.day=1").exits(0);
    run("label", mended, output, options + "append --where a.day=1").exits(0);
    assertThat(
            Duck.query(
                "SELECT a_day, a.piles, grundy FROM %s ORDER BY ALL".formatted(Duck.scan(output))))
        .containsExactly("1|[1]|1", "1|[3]|3", "2|[5]|5", "2|[6]|6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          struct.parquet | --keep extra.indx | has no field 'extra.indx'; the fields of 'extra' are 'split', 'tags', 'game', 'index'
          text.csv | --params-column extra.game.k | the fields of 'extra.game' are 'name', 'piles'
          struct.parquet | --where extra.tags.n=1 | 'extra.tags' is a list of a struct, and only a struct or a JSON object has fields
          text.parquet | --where extra.tags.n= | in no row is 'extra.tags' a JSON object
          struct.parquet | --partition-by extra.game | is a list or a struct
          struct.parquet | --where extra.index=x | is no such value
          struct.parquet | --keep extra.game.piles | differ only in letter case
          struct.parquet | --where extra.split=test --mode replace | it is a field inside another column
          """)
  void whatCannotWorkIsRefused(String input, String options, String message) {
    Path output = folder.resolve("out");
    assertThat(run("label", inputs.resolve(input), output, options + POSITION).exits(2).err())
        .contains(message);
    assertThat(output).doesNotExist();
  }

  @Test
  void aFieldNeverTakesTheNameOfAnotherColumn() throws IOException {
    Path input = file("in.jsonl", "{\"piles\":[1],\"a\":{\"b\":1},\"a_b\":2}\n");
    assertThat(
            run("label", input, folder.resolve("out"), "--variant nim --partition-by a.b")
                .exits(2)
                .err())
        .contains("would be written as 'a_b'");
  }
}
