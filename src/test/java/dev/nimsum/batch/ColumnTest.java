package dev.nimsum.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnTest {
  private static final Type PILES = ColumnTypes.listOf(ColumnTypes.int64("piles"));

  static Type parse(String field) {
    return MessageTypeParser.parseMessageType("message m {" + field + "}").getType(0);
  }

  private static List<Object> cells(Column column, int rows) {
    return IntStream.range(0, rows).mapToObj(column::get).toList();
  }

  /** The levels are those of the two documents in the paper on Dremel. */
  @Test
  void nestedCellsAreRebuiltFromTheirLevels() {
    Column names =
        new Column(
            parse(
                """
        repeated group Name {
          repeated group Language { required binary Code; optional binary Country; }
          optional binary Url;
        }"""));
    fill(names.leaves().get(0), "0 2 en-us", "2 2 en", "1 1 -", "1 2 en-gb", "0 1 -");
    fill(names.leaves().get(1), "0 3 us", "2 2 -", "1 1 -", "1 3 gb", "0 1 -");
    fill(names.leaves().get(2), "0 2 A", "1 2 B", "1 1 -", "0 2 C");

    assertThat(cells(names, 2).stream().map(cell -> Scalars.toText(cell).replace("\"", "")))
        .containsExactly(
            "[{Language:[{Code:en-us,Country:us},{Code:en,Country:null}],Url:A},"
                + "{Language:[],Url:B},{Language:[{Code:en-gb,Country:gb}],Url:null}]",
            "[{Language:[],Url:C}]");
  }

  private static void fill(Leaf leaf, String... entries) {
    for (String entry : entries) {
      String[] parts = entry.split(" ", -1);
      leaf.add(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), leaf.store(parts[2]));
    }
  }

  @Test
  void aListHasTheLevelsThatParquetDefines() {
    Column piles = new Column(PILES);
    piles.add(null);
    piles.add(List.of());
    piles.add(Arrays.asList(7L, null));
    piles.leaf().addList(new long[] {1, 2, 3}, 1, 3);

    assertThat(piles.leaf().size()).isEqualTo(6);
    assertThat(piles.leaf().repetitions()).startsWith(0, 0, 0, 1, 0, 1);
    assertThat(piles.leaf().definitions()).startsWith(0, 1, 3, 2, 3, 3);
    assertThat(cells(piles, 4))
        .containsExactly(null, List.of(), Arrays.asList(7L, null), List.of(2L, 3L));
  }

  @Test
  void copiesOutliveTheBatchAndTheTripToAnotherTask() {
    Schema schema = new Schema(List.of(ColumnTypes.text("a name, {odd}"), PILES));
    List<Column> columns = schema.newColumns();
    for (long row = 0; row < 3; row++) {
      columns.get(0).add(row == 1 ? null : "row " + row);
      columns.get(1).add(List.of(row, 9L));
    }
    Batch.Unreadable broken =
        new Batch.Unreadable("raw", new Rejection(Reason.MALFORMED_ROW, "why"), null);
    Origin origin = Origin.consecutive("file:/in.csv", Origin.Unit.LINE, 5);
    Batch batch = new Batch(schema, columns, 3, origin, Map.of(1, broken));

    Batch all = batch.copy();
    Batch some = SerializationUtils.roundtrip(batch.copy(new int[] {1, 2, 0}, 2));
    columns.forEach(Column::clear);
    columns.get(0).add("overwritten");
    columns.get(1).add(List.of(8L, 8L, 8L));

    assertThat(cells(all.columns().get(0), 3)).containsExactly("row 0", null, "row 2");
    assertThat(all.columns().get(1).get(0)).isEqualTo(List.of(0L, 9L));
    assertThat(some.schema()).isEqualTo(schema);
    assertThat(cells(some.columns().get(1), 2)).containsExactly(List.of(1L, 9L), List.of(2L, 9L));
    assertThat(some.unreadable()).containsOnlyKeys(0);
    assertThat(some.origin().place(1)).isEqualTo("/in.csv, line 7");
  }

  @Test
  void repeatedTextsAreStoredOnceEvenWhenOthersCollide() {
    RepeatedText texts = new RepeatedText();
    // The first two have the same hash code.
    List<String> added = Arrays.asList("Aa", "BB", "BB", null, "Aa");
    added.forEach(texts::add);

    assertThat(cells(texts.column(), 5)).isEqualTo(added);
    assertThat(texts.column().leaf().heapSize()).isEqualTo(6);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      required int32 x;            | required int32 y;        | required int32 x;
      required int32 x;            | optional int32 x;        | optional int32 x;
      optional int32 x;            | optional int64 x;        | optional int64 x;
      optional int32 x;            | optional float x;        | optional double x;
      optional int64 x;            | optional double x;       | optional binary x (STRING);
      optional int64 x (UINT_64);  | optional int32 x;        | optional binary x (STRING);
      optional int32 x (DATE);     | optional int32 x;        | optional binary x (STRING);
      repeated int64 x;            | optional int64 x;        | optional binary x (STRING);
      """)
  void theCommonTypeLosesNothing(String one, String other, String common) {
    assertThat(CommonType.of("x", List.of(parse(one), parse(other)), false))
        .isEqualTo(parse(common));
  }

  @Test
  void aLegacyListIsConvertedToTheStandardOne() {
    Type legacy = parse("repeated int32 piles;");
    Column stored = new Column(legacy);
    stored.leaf().add(0, 1, 4);
    stored.leaf().add(1, 1, 5);
    stored.leaf().add(0, 0, 0);

    assertThat(CommonType.of("piles", List.of(legacy, PILES), false)).isEqualTo(PILES);
    assertThat(cells(new Conversion(legacy, PILES).apply(stored, 2), 2))
        .containsExactly(List.of(4L, 5L), List.of());
    assertThat(cells(new Conversion(null, PILES).apply(null, 2), 2)).containsExactly(null, null);
  }
}
