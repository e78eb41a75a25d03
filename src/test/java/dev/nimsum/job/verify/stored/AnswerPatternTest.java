package dev.nimsum.job.verify.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerPatternTest {
  @Test
  void wordsAndDigitsAreThoseOfEveryScript() {
    assertThat(new AnswerPattern("(?<winner>\\w+)，取(?<take>\\d+)").find("答：先手，取３。"))
        .containsExactly("先手", null, null, "３", null);
  }

  @Test
  void aHelperGroupIsOneThatThePatternRefersTo() {
    assertThat(new AnswerPattern("(?<q>['\"])(?<winner>\\w+)\\k<q>").find("'first' 'second\""))
        .startsWith("first");
    assertThatThrownBy(() -> new AnswerPattern("\\Q(?<winner>\\E"))
        .hasMessageContaining("needs a group named");
  }

  /** By backtracking, each of these would take hours. */
  @ParameterizedTest
  @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @CsvSource(
      delimiter = ';',
      value = {
        "(?<winner>\\w+) wins; 想",
        "(?s).*says (?<winner>\\w+); x",
        "\\bsays\\b.*?(?<winner>first|second); 'says '",
        "says(?:.|\\n)*?(?<winner>first)\\s+wins; 'says '"
      })
  void aLongReplyTakesOnePass(String regex, String filler) {
    String reply = "says first wins\n" + filler.repeat(1_000_000 / filler.length());
    assertThat(new AnswerPattern(regex).find(reply)).startsWith("first");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(?<winner>\\w+)\\s+b",
        "(?i)a.*?(?<winner>\\d+)",
        "(?s)a.*(?<winner>\\S)",
        "(?<winner>[^\\s.]+)\\.?$",
        "(?m)^(?<winner>[\\w.-]{1,3})$",
        "\\b(?<winner>a+|b)\\b\\W",
        "a[\\s\\S]*?(?<winner>\\D)(?:b|\\.)",
        "\\A(?<winner>[]a-b]*)(\\d)?"
      })
  void bothEnginesFindTheSame(String regex) {
    Pattern java = Pattern.compile(regex, Pattern.UNICODE_CHARACTER_CLASS);
    LinearPattern linear = new LinearPattern(regex);
    Random random = new Random(1);
    String letters = "aaAbb  1３é想.-_]\n\n\r\u00a0";
    int compared = 0;
    for (int round = 0; round < 2000; round++) {
      String text =
          random
              .ints(random.nextInt(10), 0, letters.length())
              .mapToObj(at -> letters.substring(at, at + 1))
              .collect(Collectors.joining());
      var quick = linear.matcher(text);
      if (quick != null) {
        List<String> found = new ArrayList<>();
        while (quick.find()) {
          found.add(quick.group("winner"));
        }
        assertThat(found)
            .as(text)
            .isEqualTo(java.matcher(text).results().map(match -> match.group(1)).toList());
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(500);
  }

  @Test
  void aPatternThatOnlyJavaKnowsStillFindsItsAnswer() {
    assertThat(new AnswerPattern("(?<winner>\\w+)(?= wins)").find("first wins " + "x".repeat(2000)))
        .startsWith("first");
  }
}
