package dev.nimsum.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.protocol.InputText;
import dev.nimsum.testing.Stated;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidatorTest {
  private final Reach reach = new Reach();

  private String breach(Stated problem, String test) throws IOException {
    InputText input = InputText.ofFile("1.in", new ByteArrayInputStream(test.getBytes(UTF_8)));
    Validator validator = new Validator(problem.constraints(), problem.protocol().capacity());
    return Objects.toString(validator.breachIn(problem.protocol().read(input), reach), "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {k S*k pile}...          | sorted(S)       | 3 2 2 5 1   | 3 2 5 4 1 | S has 5 before 4
          {n pile*n}...            | distinct(pile)  | 2 4 1       | 3 4 1 4   | pile has 4 twice
          {L R pile}...            | L <= R          | 3 3 1       | 4 3 1     | L is 4 and R is 3
          {L R pile}...            | 9 > r > l       | -3 8 1      | 2 9 1     | R is 9
          {n K pile*n}...          | K < n           | 2 1 7 7     | 1 1 7     | K is 1 and n is 1
          {n N pile*n}...          | n != N          | 1 2 7       | 1 1 7     | n is 1 and N is 1
          {k S*k n pile*n}...      | S < pile        | 0 1 0       | 2 1 5 2 9 4 | S is 5 and pile is 4
          {k S*k n pile*n}...      | S != pile       | 1 3 2 2 4   | 2 1 5 2 5 4 | S is 5 and pile is 5
          {n pile1*n pile2*n}...   | pile1 < pile2   | 2 1 8 2 9   | 2 1 8 9 8 | pile1 is 8 and pile2 is 8
          {n (pile1 pile2)*n}...   | distinct(pile2) | 2 1 2 1 3   | 2 1 2 3 2 | pile2 has 2 twice
          {n (pile pile)*n-1}...   | pile <= n       | 2 1 2       | 2 1 3     | pile is 3 and n is 2
          """)
  void namesTheCaseTheNumbersAndTheRequirement(
      String layout, String required, String good, String bad, String fact) throws IOException {
    Stated problem = Stated.of(layout, "--require=" + required);
    assertThat(breach(problem, good)).isEmpty();
    assertThat(breach(problem, good + "\n" + bad))
        .isEqualTo("1.in, line 2, case 2: %s, which breaks require '%s'", fact, required);
  }

  @Test
  void aBoundIsReachedByAnyValidTestAsFarAsTheRequirementsAllow() throws IOException {
    Stated problem =
        Stated.of(
            "{L R k S*k n pile*n}...",
            "--piles=1..3 --size=1..9 --total-piles=5 --param=L=1..5;R=1..5;S=1..2 of 1..7 --require=L < R");
    assertThat(breach(problem, "1 2 1 7 2 2 3\n4 5 1 3 2 8 8")).isEmpty();
    assertThat(breach(problem, "1 2 1 2 3 4 4 4")).isEmpty();
    assertThat(breach(problem, "1 2 2 1 2 1 9\n2 2 1 1 1 1")).contains("breaks");
    assertThat(reach.gaps())
        .map(gap -> gap.describe().toString().replace("No test reaches the ", ""))
        .containsExactly(
            "lower bound 1 of piles 1..3: the least number of piles is 2",
            "lower bound 1 of size 1..9: the least pile is 2",
            "upper bound 9 of size 1..9: the largest pile is 8",
            "upper bound 2 of param S=1..2 of 1..7: the largest length of S is 1",
            "lower bound 1 of param S=1..2 of 1..7: the least S is 2",
            "upper bound 5 of total-piles 5: the largest total of piles is 4");
  }
}
