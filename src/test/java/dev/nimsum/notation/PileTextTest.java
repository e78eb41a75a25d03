package dev.nimsum.notation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PileTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 20 300",
        "1,20,300",
        "1, 20, 300",
        " 1  20\t300\r\n",
        "1;20;300;",
        "1|20|300",
        "[1,20,300]",
        "(1, 20, 300,)",
        "{1,20,300}",
        "[  1  20\n 300]",
        "[  1.  20. 300.]",
        "+1 20.0 300.00",
        "1e0 2.0e+01 3.000000000000000000e+02",
        "['1', '20', '300']",
        "[\"1\",\"20\",\"300\"]",
        "array([  1,  20, 300])",
        "np.array([1, 20, 300], dtype=np.int32)",
        "array([1., 20., 300.], shape=(3,), dtype=float32)",
        "[np.int64(1), np.uint8(20), np.float64(300.0)]",
        "np.int64(1), np.int64(20), np.int64(300)",
        "tensor([1, 20, 300])",
        "c(1, 20, 300)",
        "WrappedArray(1, 20, 300)",
        "１，２０，３００",
        "【1、20、300】",
        "（1；20　300）",
        "1\u00a020, 300",
        "\ufeff1 20 300\u200b",
        "'1 20 300",
        "=\"1 20 300\""
      })
  void readsListsAsPeopleWriteThem(String cell) {
    assertThat(list(null, cell)).containsExactly(1, 20, 300);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[]", "[ ]", "()", "{}", "array([], dtype=int64)", "c()"})
  void readsTheEmptyPosition(String cell) {
    assertThat(list(null, cell)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          ``                        # MISSING_POSITION # write []
          ` `                       # MISSING_POSITION # write []
          NA                        # MISSING_POSITION # write []
          ""                        # MISSING_POSITION # write []
          4 -1                      # NEGATIVE_PILE    # '-1'
          −4                        # NEGATIVE_PILE    # '-4'
          1.5 2                     # BAD_PILE         # '1.5' is not a whole number
          1e-3                      # BAD_PILE         # not a whole number
          [1 2 3 ... 999 1000]      # BAD_PILE         # cut short
          1,,2                      # BAD_PILE         # pile 2 is missing
          ,1                        # BAD_PILE         # pile 1 is missing
          [1, null]                 # BAD_PILE         # 'null'
          [1. nan]                  # BAD_PILE         # 'nan'
          [1 2                      # BAD_PILE         # '[1'
          [1 2)                     # BAD_PILE         # '[1'
          [[1, 2], [3]]             # BAD_PILE         # '[1'
          2²                        # BAD_PILE         # '2²'
          0x10                      # BAD_PILE         # '0x10'
          1-2-3                     # BAD_PILE         # '1-2-3'
          9223372036854775808       # PILE_TOO_LARGE   # 9223372036854775807
          18446744073709551617      # PILE_TOO_LARGE   # 9223372036854775807
          1,000                     # AMBIGUOUS_NUMBER # thousands
          5 1 000                   # AMBIGUOUS_NUMBER # thousands
          12\u00a0345               # AMBIGUOUS_NUMBER # thousands
          1.000                     # AMBIGUOUS_NUMBER # thousands
          12.345.678                # AMBIGUOUS_NUMBER # thousands
          1'000                     # AMBIGUOUS_NUMBER # thousands
          1.23457E+17               # AMBIGUOUS_NUMBER # every digit
          1e3                       # AMBIGUOUS_NUMBER # every digit
          9007199254740992.0        # AMBIGUOUS_NUMBER # 2^53
          1.23456789012345678E+17   # AMBIGUOUS_NUMBER # 2^53
          [np.float32(16777216.0)]  # AMBIGUOUS_NUMBER # 2^24
          array([16777216.], dtype=float32) # AMBIGUOUS_NUMBER # 2^24
          """)
  void neverGuesses(String cell, Reason reason, String message) {
    assertRejected(() -> list(null, cell), reason, message);
  }

  @Test
  void readsNumbersAtTheLimits() {
    assertThat(list(null, "9223372036854775807 0")).containsExactly(Long.MAX_VALUE, 0);
    assertThat(list(null, "9007199254740991.0 -0.0 1234.000"))
        .containsExactly((1L << 53) - 1, 0, 1234);
    assertThat(list(null, "100,200")).containsExactly(100, 200);
    assertThat(list(null, "007")).containsExactly(7);
  }

  @Test
  void theThousandsMarkSettlesWhatWasAmbiguous() {
    assertThat(list(',', "1,000 2,000,000, 3; 1.000")).containsExactly(1000, 2_000_000, 3, 1);
    assertThat(list(',', "1,2,3")).containsExactly(1, 2, 3);
    assertThat(list('.', "1.000,12.345.678 4")).containsExactly(1000, 12_345_678, 4);
    assertThat(list(' ', "1 000, 12\u202f345")).containsExactly(1000, 12_345);
    assertThat(list('\'', "1'000 2")).containsExactly(1000, 2);
    assertThat(one('.', "1.000,00")).isEqualTo(1000);
    assertThat(one('.', "1,000")).isEqualTo(1);
    assertRejected(() -> list(',', "5,10,100"), Reason.AMBIGUOUS_NUMBER, "in and between");
    assertRejected(() -> list(',', "1234,567"), Reason.BAD_PILE, "'1234,567'");
    assertRejected(() -> one('.', "3.0"), Reason.AMBIGUOUS_NUMBER, "in threes");
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> new PileText('5'))
        .withMessageContaining("thousands is '5'");
  }

  @Test
  void aCellOfOnePileMayGroupItsThousands() {
    for (String cell : List.of("12345", "12345.0", "12,345", " 12,345.00 ", "12'345", "12345,0")) {
      assertThat(one(null, cell)).as(cell).isEqualTo(12_345);
    }
    assertRejected(() -> one(null, "1.000"), Reason.AMBIGUOUS_NUMBER, "thousands");
    assertRejected(() -> one(null, "12 345"), Reason.AMBIGUOUS_NUMBER, "thousands");
    assertRejected(() -> one(null, "1,5"), Reason.BAD_PILE, "'1,5'");
    assertRejected(() -> one(null, "1 2"), Reason.BAD_PILE, "'1 2'");
    assertRejected(() -> one(null, ""), Reason.BAD_PILE, "''");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "7#7",
        "12,345#12345",
        "1,000#1000",
        "12,34#12 34",
        "[12,345]#12 345",
        "1,234,5#1 234 5"
      })
  void aColumnNamedPileHoldsOneNumberOrAList(String cell, String expected) {
    byte[] text = cell.getBytes(UTF_8);
    PileBuffer out = new PileBuffer();
    new PileText(null).parseListOrNumber(text, 0, text.length, out);
    assertThat(joined(out.toArray(), " ")).isEqualTo(expected);
  }

  @Test
  void knowsBlankCells() {
    assertThat(List.of("", " \t", "\u3000", "NA", "NaN", "NULL", "\\N")).allMatch(this::isBlank);
    assertThat(List.of("0", "[]", " 1", "x", "#N/A")).noneMatch(this::isBlank);
  }

  @Test
  void readsNumbersOfEveryLengthWhateverSurroundsTheCell() {
    Random random = new Random(1);
    PileText parser = new PileText(null);
    for (int round = 0; round < 20_000; round++) {
      long[] piles = new long[1 + random.nextInt(6)];
      Arrays.setAll(piles, i -> random.nextLong() >>> (1 + random.nextInt(63)));
      String cell = joined(piles, List.of(" ", ",", ", ", ";").get(random.nextInt(4)));
      String before = "9".repeat(random.nextInt(3));
      byte[] text = (before + cell + "9".repeat(random.nextInt(20))).getBytes(UTF_8);
      PileBuffer out = new PileBuffer();
      parser.parseList(text, before.length(), before.length() + cell.length(), out);
      assertThat(out.toArray()).as(cell).isEqualTo(piles);
    }
  }

  @Test
  void appendsAndLeavesNothingOfARejectedCell() {
    PileText parser = new PileText(null);
    PileBuffer out = new PileBuffer();
    byte[] text = "1 2 x".getBytes(UTF_8);
    parser.parseList(text, 0, 3, out);
    assertRejected(() -> parser.parseList(text, 0, 5, out), Reason.BAD_PILE, "'x'");
    parser.parseList(text, 2, 3, out);
    assertThat(out.toArray()).containsExactly(1, 2, 2);
  }

  @Test
  void takesAMillionPilesAndNoMore() {
    String million = "1 ".repeat(999_999) + "1";
    assertThat(list(null, million)).hasSize(1_000_000);
    assertRejected(() -> list(null, million + " 1"), Reason.TOO_MANY_PILES, "1,000,000");
    assertRejected(() -> list(null, "9".repeat(1_000_000)), Reason.PILE_TOO_LARGE, "...'");
  }

  @Test
  void checksTypedNumbers() {
    assertThat(Piles.ofDouble(0x1p53 - 1)).isEqualTo((1L << 53) - 1);
    assertThat(Piles.ofFloat(0x1p24f - 1)).isEqualTo((1L << 24) - 1);
    assertThat(Piles.ofDecimal(new BigDecimal("9223372036854775807.00"))).isEqualTo(Long.MAX_VALUE);
    assertRejected(() -> Piles.ofDouble(0x1p53), Reason.AMBIGUOUS_NUMBER, "2^53");
    assertRejected(() -> Piles.ofFloat(0x1p24f), Reason.AMBIGUOUS_NUMBER, "2^24");
    assertRejected(() -> Piles.ofDouble(1.9), Reason.BAD_PILE, "'1.9'");
    assertRejected(() -> Piles.ofDouble(Double.NaN), Reason.BAD_PILE, "'NaN'");
    assertRejected(() -> Piles.ofLong(-1), Reason.NEGATIVE_PILE, "'-1'");
    assertRejected(() -> Piles.ofDecimal(new BigDecimal("0.5")), Reason.BAD_PILE, "'0.5'");
    assertRejected(
        () -> Piles.ofDecimal(new BigDecimal("9223372036854775808")),
        Reason.PILE_TOO_LARGE,
        "limit");
  }

  private boolean isBlank(String cell) {
    byte[] text = cell.getBytes(UTF_8);
    return PileText.isBlank(text, 0, text.length);
  }

  private static long[] list(Character thousands, String cell) {
    byte[] text = cell.getBytes(UTF_8);
    PileBuffer out = new PileBuffer();
    new PileText(thousands).parseList(text, 0, text.length, out);
    return out.toArray();
  }

  private static long one(Character thousands, String cell) {
    byte[] text = cell.getBytes(UTF_8);
    return new PileText(thousands).parseOne(text, 0, text.length);
  }

  private static String joined(long[] piles, String separator) {
    return Arrays.stream(piles).mapToObj(Long::toString).collect(Collectors.joining(separator));
  }

  private static void assertRejected(ThrowingCallable call, Reason reason, String message) {
    assertThatExceptionOfType(Rejection.class)
        .isThrownBy(call)
        .withMessageContaining(message)
        .extracting(Rejection::reason)
        .isEqualTo(reason);
  }
}
