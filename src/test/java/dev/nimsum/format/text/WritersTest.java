package dev.nimsum.format.text;

import static dev.nimsum.batch.ColumnTypes.float64;
import static dev.nimsum.batch.ColumnTypes.int64;
import static dev.nimsum.batch.ColumnTypes.json;
import static dev.nimsum.batch.ColumnTypes.listOf;
import static dev.nimsum.batch.ColumnTypes.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.JsonText;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Origin;
import dev.nimsum.batch.Schema;
import dev.nimsum.format.text.csv.CsvWriter;
import dev.nimsum.format.text.json.JsonLinesWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;
import org.junit.jupiter.api.Test;

class WritersTest {
  private static final Schema SCHEMA =
      new Schema(
          List.of(
              text("a,b"),
              int64("n"),
              listOf(int64("piles")),
              listOf(text("moves")),
              listOf(text("tags")),
              float64("x"),
              json("j")));

  private static final Batch BATCH =
      batch(
          SCHEMA,
          new Object[][] {
            {"é \"q\"\n", 0L, List.of(1L, 20L), List.of("1:0", "2:1+4"), List.of("p q"), 1e7, null},
            {"", -5L, List.of(), List.of(), List.of(), Double.NaN, new JsonText("{\n\"k\":1}")},
            {null, null, Arrays.asList(1L, null), null, null, 0.5, null}
          });

  @Test
  void csvLosesNothing() throws IOException {
    assertThat(write(BATCH, out -> new CsvWriter(out, SCHEMA, Set.of("moves"), true, false)))
        .isEqualTo(
            """
            "a,b",n,piles,moves,tags,x,j
            "é ""q""
            ",0,1 20,1:0;2:1+4,"[""p q""]",10000000.0,
            "",-5,[],"",[],NaN,"{
            ""k"":1}"
            ,,"[1,null]",,,0.5,
            """);
  }

  @Test
  void jsonLinesHasOneLineARow() throws IOException {
    String expected =
        """
        {"a,b":"é \\"q\\"\\n","n":0,"piles":[1,20],"moves":["1:0","2:1+4"],"tags":["p q"],\
        "x":10000000.0,"j":null}
        {"a,b":"","n":-5,"piles":[],"moves":[],"tags":[],"x":"NaN","j":{ "k":1}}
        {"a,b":null,"n":null,"piles":[1,null],"moves":null,"tags":null,"x":0.5,"j":null}
        """;
    assertThat(write(BATCH, out -> new JsonLinesWriter(out, SCHEMA))).isEqualTo(expected);
    assertThat(IntStream.range(0, 3).mapToObj(row -> JsonLinesWriter.row(BATCH, row)))
        .containsExactlyElementsOf(expected.lines().toList());
  }

  @Test
  void jsonLinesKeepsEveryCharacterAndReplacesBytesThatAreNoText() throws IOException {
    Schema schema = new Schema(List.of(text("😀\t"), json("j")));
    String emoji = "a" + "😀".repeat(9000);
    Batch batch =
        batch(
            schema,
            new Object[][] {{emoji + "\037\177/", new JsonText('"' + emoji + '"')}, {"?", null}});
    Leaf texts = batch.columns().get(0).leaf();
    texts.heap()[Leaf.offset(texts.values()[1])] = (byte) 0xff;

    assertThat(write(batch, out -> new JsonLinesWriter(out, schema)).lines())
        .containsExactly(
            "{\"😀\\t\":\"%s\\u001F\177/\",\"j\":\"%1$s\"}".formatted(emoji),
            "{\"😀\\t\":\"\ufffd\",\"j\":null}");
  }

  @Test
  void aSpreadsheetGetsAByteOrderMarkAndNoFormulas() throws IOException {
    Schema schema = new Schema(List.of(text("=name")));
    Batch batch = batch(schema, new Object[][] {{"=1+1"}, {" @x"}, {"-2+3"}, {"-2.5"}, {"a=b"}});
    String rows = "\"'=1+1\"\n\"' @x\"\n\"'-2+3\"\n-2.5\na=b\n";
    assertThat(write(batch, out -> new CsvWriter(out, schema, Set.of("moves"), true, true)))
        .isEqualTo("\ufeff\"'=name\"\n" + rows);
    assertThat(write(batch, out -> new CsvWriter(out, schema, Set.of("moves"), false, true)))
        .isEqualTo(rows);
    assertThat(write(batch, out -> new CsvWriter(out, schema, Set.of("moves"), false, false)))
        .startsWith("=1+1\n");
  }

  @Test
  void printsIntegersOfEveryLength() throws IOException {
    Random random = new Random(4);
    Schema schema = new Schema(List.of(int64("n")));
    Object[][] rows = new Object[50_000][];
    Arrays.setAll(
        rows,
        i -> new Object[] {i < 20_000 ? i * 10_000L : random.nextLong() >> random.nextInt(64)});
    assertThat(
            write(
                batch(schema, rows),
                out -> new CsvWriter(out, schema, Set.of("moves"), false, false)))
        .isEqualTo(Arrays.stream(rows).map(row -> row[0] + "\n").collect(Collectors.joining()));
  }

  private static Batch batch(Schema schema, Object[][] rows) {
    List<Column> columns = schema.newColumns();
    for (Object[] row : rows) {
      for (int i = 0; i < row.length; i++) {
        columns.get(i).add(row[i]);
      }
    }
    Origin origin = Origin.consecutive("test", Origin.Unit.ROW, 1);
    return new Batch(schema, columns, rows.length, origin, Map.of());
  }

  private static String write(Batch batch, IOFunction<OutputStream, BatchWriter> open)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (BatchWriter writer = open.apply(out)) {
      writer.write(batch.columns(), IntStream.range(0, batch.rows()).toArray(), batch.rows());
    }
    return UTF_8.newDecoder().decode(ByteBuffer.wrap(out.toByteArray())).toString();
  }
}
