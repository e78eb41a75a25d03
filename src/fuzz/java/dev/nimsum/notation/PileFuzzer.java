package dev.nimsum.notation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import dev.nimsum.error.Rejection;
import java.util.Arrays;
import java.util.function.Consumer;

/** Any text gives piles or a rejection, and the fast path agrees with the careful one. */
public final class PileFuzzer {
  private static final Character[] MARKS = {null, ',', '.', ' ', '\''};

  private PileFuzzer() {}

  public static void fuzzerTestOneInput(FuzzedDataProvider data) {
    Character mark = data.pickValue(MARKS);
    int after = data.consumeInt(0, 20);
    byte[] cell = data.consumeRemainingAsBytes();
    int end = cell.length;
    byte[] text = Arrays.copyOf(cell, end + after);
    Arrays.fill(text, end, text.length, (byte) '7');

    PileText parser = new PileText(mark);
    NumberSpelling numbers = new NumberSpelling(mark);
    String plain = Typography.plain(new String(cell, UTF_8));
    assertThat(piles(out -> parser.parseList(text, 0, end, out)))
        .isEqualTo(piles(out -> new ListSpelling(numbers).parse(plain, out)));
    assertThat(piles(out -> out.add(parser.parseOne(text, 0, end))))
        .isEqualTo(piles(out -> out.add(numbers.parseAlone(plain))));
    piles(out -> parser.parseListOrNumber(text, 0, end, out));
  }

  /** Null stands for a rejection. */
  private static long[] piles(Consumer<PileBuffer> parse) {
    PileBuffer out = new PileBuffer();
    try {
      parse.accept(out);
    } catch (Rejection rejection) {
      assertThat(out.size()).isZero();
      assertThat(rejection.getMessage().chars().noneMatch(Character::isISOControl)).isTrue();
      return null;
    }
    assertThat(Arrays.stream(out.toArray()).allMatch(pile -> pile >= 0)).isTrue();
    return out.toArray();
  }
}
