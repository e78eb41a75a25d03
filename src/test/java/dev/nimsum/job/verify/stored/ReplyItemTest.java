package dev.nimsum.job.verify.stored;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyItemTest {
  private static String reply(String item) {
    return ReplyItem.text(ListText.parse("[" + item + "]").get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '`',
      textBlock =
          """
          '{"prompt": "first"}'                             § {"prompt": "first"}
          [1, 1]                                            § [1, 1]
          [1]                                               § [1]
          ['first']                                         § first
          {"role": "assistant", "content": "a \\"b\\""}     § a "b"
          [{'content': 'first, I say', 'role': 'assistant'}] § first, I say
          """)
  void findsTheModelsOwnWords(String item, String words) {
    assertThat(reply(item)).isEqualTo(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'role': 'user', 'content': 'first?'}",
        "{'role': 'assistant', 'content': 'second', 'input': 'first?'}",
        "{'content': 'second', 'input': 'first?', 'role': 'assistant'}",
        "{'role': 'assistant', 'content': {'input': 'first?'}}",
        "{'input': 'first?', 'output': None}",
        "('first?', 'second')",
        "['first', 'second']",
        "[{'role': 'user', 'content': 'first?'}, {'role': 'assistant', 'content': 'second'}]"
      })
  void takesNothingThatMayBeAPrompt(String item) {
    assertThat(reply(item)).isNull();
  }
}
