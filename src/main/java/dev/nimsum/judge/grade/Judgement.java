package dev.nimsum.judge.grade;

import dev.nimsum.format.judge.Case;
import dev.nimsum.game.Grade;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one answer fared.
 *
 * @param verdict null if it passed, and then the three texts are empty
 * @param saidFirst the winner it named, if any
 * @param move how good its move was, if it was asked for one
 * @param unchecked the parts that it gave although the game has none
 */
public record Judgement(
    @Nullable Verdict verdict,
    String expected,
    String actual,
    String detail,
    @Nullable Boolean saidFirst,
    @Nullable Grade move,
    Set<Part> unchecked)
    implements Serializable {

  /** The parts of an answer that not every game has. */
  public enum Part {
    GRUNDY,
    MOVE
  }

  private static final int LONGEST_TEXT = 1000;

  public Judgement {
    actual = shortened(actual);
    detail = shortened(detail);
  }

  /** A case that got no answer which could be judged. */
  public static Judgement failed(Verdict verdict, Case position, String actual, String detail) {
    return new Judgement(verdict, position.winner(), actual, detail, null, null, Set.of());
  }

  public static String shortened(String text) {
    if (text.length() <= LONGEST_TEXT) {
      return text;
    }
    boolean splitsPair = Character.isLowSurrogate(text.charAt(LONGEST_TEXT));
    return text.substring(0, splitsPair ? LONGEST_TEXT - 1 : LONGEST_TEXT) + "...";
  }
}
