package dev.nimsum.job.verify.stored;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListTextTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '`',
      textBlock =
          """
          ["a, b", null, "\\u00e9\\"]"]               § a, b||é"]
          ['it\\'s', "it's", None, '\\xe9\\U0001f600'] § it's|it's||é😀
          ['a' 'b' None]                              § a|b|
          [0.25 1.   nan 1.5e-03]                     § 0.25|1.||1.5e-03
          [True, False, -1]                           § True|False|-1
          [[1, 2], (3, 4), {'a': ']'}]                § [1, 2]|(3, 4)|{'a': ']'}
          [array([1, 2]) array([3], dtype=int32)]     § [1, 2]|[3]
          [np.float64(0.5), np.str_('a)')]            § 0.5|a)
          """)
  void readsWhatJsonPythonAndNumpyWrite(String text, String items) {
    assertThat(ListText.parse(text))
        .extracting(ListText.Item::text)
        .containsExactly(items.split("\\|", -1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "first",
        "[1:0 3:5]",
        "[thinking] take [2]",
        "[1] or [2]",
        "['a' 'b' ... 'z']",
        "['a', 'b]",
        "['a\\]",
        "['\\u12]",
        "['\\d']",
        "[[1, 2]",
        "[array([1]]",
        "[,]"
      })
  void takesNothingElseForAList(String text) {
    assertThat(ListText.parse(text)).isNull();
  }
}
