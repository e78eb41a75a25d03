package dev.nimsum.game.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.UserRules;
import dev.nimsum.notation.MoveText;
import dev.nimsum.play.Game;
import dev.nimsum.rules.Move;
import dev.nimsum.solve.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulebookTest {
  @Test
  void remembersTheSetOfOneRowOnlyOnceItComesAgain() {
    Rulebook rules = new Rulebook();
    Game first = rules.findForOneRow("subtraction", "2,5");
    Game second = rules.findForOneRow("subtraction", "2,5");
    assertThat(second).isEqualTo(first).isNotSameAs(first);
    assertThat(rules.findForOneRow("subtraction", "2,5")).isSameAs(second);
    assertThat(rules.findForOneRow("kayles", null)).isSameAs(rules.find("kayles", null));
  }

  private final Rulebook rulebook = new Rulebook(UserRules.NONE.with(new Limits(1000, 1000)));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ` NIM `            |                | nim
          nim                | []             | nim
          Misère Nim         |                | misere-nim
          MISERE_NIM         | ` `            | misere-nim
          尼姆               |                | nim
          台阶               | Ground         | staircase:ground
          集合：２，５       |                | subtraction:2,5
          拆分               |                | split
          Grundy's Game      |                | grundy
          subtraction        | 3 1 2 7        | subtraction:1..3,7
          subtraction        | [5.0, 2.0, 5]  | subtraction:2,5
          subtraction        | {1 .. 2; 4}    | subtraction:1,2,4
          subtraction        | ["5", "2"]     | subtraction:2,5
          subtraction        | (4,)           | subtraction:4
          subtraction:5,2    | 2 5            | subtraction:2,5
          subtraction        | 4..6,2..5,8    | subtraction:2..6,8
          subtraction        | Squares        | subtraction:squares
          subtraction        | 7,1..9000000   | subtraction:1..9000000
          bash:4             |                | subtraction:1..4
          bash               | 2.0            | subtraction:1,2
          bash:4             | 1..4           | subtraction:1..4
          octal:0.770        |                | octal:0.77
          octal              | .07            | octal:0.07
          octal              | 4              | octal:4.0
          octal              | 7.0E-4         | octal:0.0007
          Kayles             |                | kayles
          moore              | [2.0]          | moore:2
          """)
  void givesTheCanonicalForm(String variant, String params, String canonical) {
    Game game = rulebook.find(variant, params);
    assertThat(game).hasToString(canonical).isSameAs(rulebook.find(game.variant(), game.params()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ` `             |                      | MISSING_VARIANT    | empty
          nmi             |                      | UNKNOWN_VARIANT    | 'nim'
          substraction    | 2                    | UNKNOWN_VARIANT    | 'subtraction'
          misere          |                      | UNKNOWN_VARIANT    | 'misere-nim'
          nim             | 2                    | BAD_PARAMS         | none for nim
          staircase:floor |                      | BAD_PARAMS         | 'ground'
          subtraction     |                      | BAD_PARAMS         | subtraction:2,5
          subtraction     | 0,1                  | BAD_PARAMS         | at least 1
          subtraction     | -2                   | BAD_PARAMS         | '-2'
          subtraction     | 2²                   | BAD_PARAMS         | whole number
          subtraction     | 2.5                  | BAD_PARAMS         | whole number
          subtraction     | 1,000                | BAD_PARAMS         | thousands
          subtraction     | 1.000                | BAD_PARAMS         | thousands
          subtraction     | 5..3                 | BAD_PARAMS         | upwards
          subtraction     | 1..                  | BAD_PARAMS         | a set such as
          subtraction     | 1,3..10002             | BAD_PARAMS         | 10,000 moves
          subtraction     | 1,1000001            | BAD_PARAMS         | 1,000,000
          subtraction     | 9223372036854775808  | BAD_PARAMS         | 2^63-1
          subtraction:2,5 | 2,6                  | CONFLICTING_PARAMS | '2,6'
          bash            | 2,5                  | BAD_PARAMS         | bash:4
          octal           | 0.8                  | BAD_PARAMS         | 0 to 7
          octal           | 77                   | BAD_PARAMS         | 0.77
          moore           | 0                    | BAD_PARAMS         | at least 1
          graph:maze      |                      | BAD_PARAMS         | with graph
          """)
  void saysWhatIsWrong(String variant, String params, Reason reason, String hint) {
    assertThatThrownBy(() -> rulebook.find(variant, params))
        .hasMessageContaining(hint)
        .isInstanceOfSatisfying(
            Rejection.class, thrown -> assertThat(thrown.reason()).isEqualTo(reason));
  }

  @ParameterizedTest
  @CsvSource({
    "split, 4611686018427387904, 4611686018427387905, PILE_TOO_LARGE",
    "lasker, 4611686018427387904, 4611686018427387905, PILE_TOO_LARGE",
    "grundy, 1000, 1001, TABLE_LIMIT",
    "officers, 1000, 1001, TABLE_LIMIT",
    "subtraction:squares, 1000, 1001, TABLE_LIMIT",
    "'subtraction:97,401,498,1003', 4012, 4013, TABLE_LIMIT",
    "wythoff, 1 2, 1 2 3, WRONG_PILE_COUNT",
    "fibonacci, 1 2, '', WRONG_PILE_COUNT",
    "misere-kayles, 3 4, 300 400, SEARCH_LIMIT"
  })
  void answersUpToALimitAndRejectsPastIt(String name, String within, String past, Reason reason) {
    Game game = rulebook.find(name, null);
    assertThatThrownBy(() -> game.evaluate(piles(past)))
        .isInstanceOfSatisfying(
            Rejection.class, thrown -> assertThat(thrown.reason()).isEqualTo(reason));
    assertThat(game.evaluate(piles(within))).isNotNegative();
  }

  private static long[] piles(String text) {
    return text.isEmpty()
        ? new long[0]
        : Arrays.stream(text.split(" ", -1)).mapToLong(Long::parseLong).toArray();
  }

  @Test
  void wythoffIsExactOverTheWholeRange() {
    Game wythoff = rulebook.find("wythoff", null);
    long largest = 3_523_014_627_193_176_565L;
    // Multiples of the golden ratio come closest to whole numbers at the Fibonacci numbers.
    long[] differences =
        LongStream.concat(
                Stream.iterate(
                        new long[] {1, 2},
                        pair -> pair[0] < largest,
                        pair -> new long[] {pair[1], pair[0] + pair[1]})
                    .mapToLong(pair -> pair[0]),
                new Random(5).longs(2000, 1, largest))
            .toArray();
    for (long k : differences) {
      BigInteger big = BigInteger.valueOf(k);
      long smaller =
          big.pow(2).multiply(BigInteger.valueOf(5)).sqrt().add(big).shiftRight(1).longValueExact();
      assertThat(wythoff.evaluate(new long[] {smaller, smaller + k})).isZero();
      assertThat(wythoff.evaluate(new long[] {smaller + k, smaller})).isZero();
      assertThat(wythoff.evaluate(new long[] {smaller + 1, smaller + k + 1})).isOne();
      assertThat(wythoff.evaluate(new long[] {smaller - 1, smaller + k - 1})).isOne();
    }
  }

  @Test
  void onlyKeptTablesTravel() throws IOException, ClassNotFoundException {
    for (String name : new String[] {"kayles", "thirds", "subtraction:2,5", "dawson-chess"}) {
      Game game = rulebook.find(name, null);
      game.periodWithin(500);
      if (!name.equals("dawson-chess")) {
        rulebook.keep(game);
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(rulebook);
    }
    Rulebook copy =
        (Rulebook)
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    assertThat(copy.find("Kayles", null).table().current().period()).isNotNull();
    assertThat(copy.find("subtraction", "5 2").table().current().period()).isNotNull();
    assertThat(copy.find("dawson-chess", null).table().current().period()).isNull();
    assertThat(copy.find("thirds", null).evaluate(new long[] {999}))
        .isEqualTo(rulebook.find("thirds", null).evaluate(new long[] {999}));
  }

  @Test
  void aFloodOfSetsPushesOutOtherSetsButNoCostlyTable() {
    Game officers = rulebook.find("officers", null);
    Game early = rulebook.find("subtraction:2,5", null);
    for (int move = 1; move <= 80_000; move++) {
      rulebook.find("subtraction", move + ",9000").evaluate(new long[] {100});
    }
    assertThat(rulebook.find("subtraction:2,5", null)).isEqualTo(early).isNotSameAs(early);
    assertThat(rulebook.find("officers", null)).isSameAs(officers);
  }

  @ParameterizedTest
  @CsvSource({
    "'1:4+2', 1:2+4",
    "' 3:5  1:0', 1:0 3:5",
    "1:0+3, 1:3",
    "1 : 0 + 0, 1:0",
    "2:POINT, 2:point",
    "0:1,",
    "1:-1,",
    "1:2 1:3,",
    "1:,",
    "3,",
    "'',",
    "1:2+,",
    "1:99999999999999999999,"
  })
  void readsMovesInAnyOrder(String text, String canonical) {
    Move move = MoveText.parse(text);
    assertThat(move == null ? null : MoveText.of(move)).isEqualTo(canonical);
  }
}
