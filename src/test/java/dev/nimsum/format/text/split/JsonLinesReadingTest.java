package dev.nimsum.format.text.split;

import static dev.nimsum.batch.ColumnTypes.bool;
import static dev.nimsum.batch.ColumnTypes.float64;
import static dev.nimsum.batch.ColumnTypes.int64;
import static dev.nimsum.batch.ColumnTypes.json;
import static dev.nimsum.batch.ColumnTypes.listOf;
import static dev.nimsum.batch.ColumnTypes.text;
import static dev.nimsum.format.text.split.Reading.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.Split;
import dev.nimsum.error.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonLinesReadingTest {
  @TempDir Path folder;

  @Test
  void givesEachKeyTheTypeThatHoldsAllItsValuesInAllFiles() throws IOException {
    List<Split> splits =
        Reading.plan(
            DEFAULTS,
            Reading.WHOLE,
            file(
                "a.jsonl",
                """
                {"i":1,"f":1,"b":true,"l":[],"s":["x"],"m":1,"big":9007199254740993,"n":null}
                {"n":null,"i":-9223372036854775808,"f":NaN,"l":[1,2],"d":0.12345678901234567890}
                """),
            file(
                "b.txt",
                "{\"f\":2.5,\"m\":\"1\",\"big\":0.5,\"o\":{\"k\":[1,null,1.50]},\"pile\":1}"));
    assertThat(splits.get(0).schema().fields())
        .containsExactly(
            int64("i"),
            float64("f"),
            bool("b"),
            listOf(int64("l")),
            listOf(text("s")),
            json("m"),
            json("big"),
            text("n").withId(ExtendedType.ALWAYS_NULL.id()),
            json("d"));
    assertThat(Reading.rows(splits))
        .containsExactly(
            "1: 1|1.0|true|[]|[\"x\"]|1|9007199254740993|null|null",
            "2: -9223372036854775808|NaN|null|[1,2]|null|null|null|null|0.12345678901234567890",
            "1: 2.5|\"1\"|0.5|{\"k\":[1,null,1.50]}|1");
  }

  @Test
  void pilesAreTypedOnlyIfThatIsExact() throws IOException {
    Path file =
        file("in.jsonl", "{\"piles\":[1],\"pile1\":2,\"pile2\":3}\n{\"piles\":[],\"pile2\":3.0}");
    assertThat(Reading.plan(DEFAULTS, Reading.WHOLE, file).get(0).schema().fields())
        .containsExactly(listOf(int64("piles")), int64("pile1"), text("pile2"));
  }

  @Test
  void pilesKeepTheirSpelling() throws IOException {
    assertThat(
            read(
                """
                \ufeff{"piles":[100,200]}\r
                {"piles":"3;5"}

                {"piles":[9007199254740993,1e3,1.000,"7"]}
                {"piles":18446744073709551616}
                {}"""))
        .containsExactly(
            "piles",
            "1: [100, 200]",
            "2: 3;5",
            "4: [9007199254740993, 1e3, 1.0000, \"7\"]",
            "5: 18446744073709551616",
            "6: null");
  }

  @Test
  void aBrokenLineCostsOnlyItself() throws IOException {
    List<String> table =
        read(
            """
            {"piles":[1,
            [1,2]
            {"piles":1} {"piles":2}
            {"piles":1,"piles":2}
            {"piles":%s}
            {"piles":3}
            """
                .formatted("[".repeat(50_000)));
    assertThat(table.get(1)).startsWith("1! {\"piles\":[1, <- the line is not valid JSON");
    assertThat(table.get(1)).contains("end-of-input", "near byte 13");
    assertThat(table.get(2)).contains("not a JSON object");
    assertThat(table.get(3)).contains("more than one");
    assertThat(table.get(4)).contains("'piles' appears twice");
    assertThat(table.get(5)).contains("100 deep");
    assertThat(table.get(6)).isEqualTo("6: 3");
  }

  @Test
  void refusesAFileThatIsNoTable() {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> read("piles\n1\n"))
        .withMessageContaining("in.jsonl is not JSON Lines");
    String keys =
        IntStream.rangeClosed(0, 10_000)
            .mapToObj(key -> "{\"" + key + "\":1}\n")
            .collect(Collectors.joining());
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> read(keys))
        .withMessageContaining("10,000 different keys");
  }

  private Path file(String name, String text) {
    return Reading.write(folder.resolve(name), text);
  }

  private List<String> read(String text) throws IOException {
    return Reading.table(file("in.jsonl", text), DEFAULTS);
  }
}
