package dev.nimsum.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stored forms are those of Parquet's specification of logical types. */
class ScalarsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int32 x (UINT_32)                   | -1            | 4294967295
      int64 x (UINT_64)                   | -1            | 18446744073709551615
      int32 x (DECIMAL(9, 2))             | -12345        | -123.45
      int32 x (DATE)                      | -1            | 1969-12-31
      int32 x (TIME(MILLIS, true))        | 3723004       | 01:02:03.004
      int64 x (TIMESTAMP(MILLIS, true))   | 172800000     | 1970-01-03T00:00:00Z
      int64 x (TIMESTAMP(NANOS, false))   | -1            | 1969-12-31T23:59:59.999999999
      """)
  void numbersAreShownAsWhatTheyStandFor(String field, long stored, String shown) {
    Column column = new Column(ColumnTest.parse("required " + field + ";"));
    column.leaf().add(stored);

    assertThat(Scalars.toText(column.get(0))).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      fixed_len_byte_array(16) x (UUID)     | 00112233445566778899aabbccddeeff | 00112233-4455-6677-8899-aabbccddeeff
      fixed_len_byte_array(12) x (INTERVAL) | 0100000002000000dc050000         | P1M2DT1.500S
      binary x (DECIMAL(4, 1))              | ff38                             | -20.0
      int96 x                               | 00ca9a3b000000008d3d2500         | 1970-01-02T00:00:01Z
      binary x                              | c3a9                             | é
      binary x                              | fffe                             | //4=
      """)
  void bytesAreShownAsWhatTheyStandFor(String field, String hex, String shown) {
    Column column = new Column(ColumnTest.parse("required " + field + ";"));
    byte[] stored = HexFormat.of().parseHex(hex);
    column.leaf().add(column.leaf().store(stored, 0, stored.length));

    assertThat(Scalars.toText(column.get(0))).isEqualTo(shown);
  }

  @Test
  void anyCellBecomesJsonThatAStrictParserReads() throws IOException {
    Object cell =
        Map.of("a\"\n", Arrays.asList(null, 1e7, Double.NaN, new JsonText("[true]"), "\\"));

    assertThat(Scalars.toJson(cell)).contains("10000000.0");
    assertThat(Json.MAPPER.readValue(Scalars.toJson(cell), Object.class))
        .isEqualTo(Map.of("a\"\n", Arrays.asList(null, 1e7, "NaN", List.of(true), "\\")));
  }
}
