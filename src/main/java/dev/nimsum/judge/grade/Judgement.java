package dev.nimsum.judge.grade;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.play.Grade;
import dev.nimsum.protocol.Case;
import dev.nimsum.storage.StoredCommand;
import java.io.Serializable;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one answer fared.
 *
 * @param verdict null if it passed, and then the three texts are empty
 * @param saidFirst the winner it named, if any
 * @param move how good its move was, if it was asked for one
 * @param unchecked the parts that it gave although the game has none
 * @param undecided why it could not be judged to its end, though no fault was found; or null
 */
public record Judgement(
    @Nullable Verdict verdict,
    String expected,
    String actual,
    String detail,
    @Nullable Boolean saidFirst,
    @Nullable Grade move,
    Set<Part> unchecked,
    @Nullable Rejection undecided)
    implements Serializable {

  /** The parts of an answer that not every game has. */
  public enum Part {
    GRUNDY,
    MOVE
  }

  /** In a detail, what a solver has printed is in quotes, or follows one of these. */
  public static final String STDERR = "stderr: ";

  public static final String ERROR = "error: ";

  /** In the detail of a wrong answer that was compared as text, and so may be any text. */
  static final String DIFFERS = "the text differs";

  private static final Pattern PRINTED =
      Pattern.compile("(?s)(?<=%s|%s).*|'.*'".formatted(STDERR, ERROR));

  private static final int LONGEST_TEXT = 1000;

  public static final Judgement NO_FAULT = passed(null);
  private static final Judgement RIGHTLY_FIRST = passed(true);
  private static final Judgement RIGHTLY_SECOND = passed(false);

  public Judgement {
    actual = shortened(actual);
    detail = shortened(detail);
  }

  /** A case that got no answer which could be judged. */
  public static Judgement failed(Verdict verdict, Case position, String actual, String detail) {
    return new Judgement(verdict, position.winner(), actual, detail, null, null, Set.of(), null);
  }

  /** An answer that could not be judged to its end. */
  public static Judgement undecided(Rejection why) {
    return new Judgement(null, "", "", "", null, null, Set.of(), why);
  }

  /** No fault in an answer that is at most a winner. */
  private static Judgement passed(@Nullable Boolean saidFirst) {
    return new Judgement(null, "", "", "", saidFirst, null, Set.of(), null);
  }

  /** Most answers get one of these two, so they are shared. */
  static Judgement rightWinner(boolean firstWins) {
    return firstWins ? RIGHTLY_FIRST : RIGHTLY_SECOND;
  }

  /** Whether it shows no fault only because a part of the answer could not be checked. */
  public boolean isOpen() {
    return undecided != null || (verdict == null && !unchecked.isEmpty());
  }

  /** Why its row is rejected, if it {@link #isOpen}. */
  public Rejection whyOpen(Case position) {
    return undecided != null
        ? undecided
        : new Rejection(
            Reason.UNGRADABLE,
            "the answer gives a %s, but %s has none to check it against; leave it out of the answer"
                .formatted(
                    unchecked.contains(Part.GRUNDY) ? "Grundy value" : "move", position.variant()));
  }

  /** Whether it shows text of the solver's that is no answer, and so may be anything. */
  public boolean showsFreeText() {
    // Any word can be read as a board, and so as an illegal move.
    return verdict == Verdict.ILLEGAL
        ? actual.chars().anyMatch(Character::isLetter)
        : verdict != null && (!verdict.isOfAnswer() || detail.contains(DIFFERS));
  }

  /** As files keep it, since a solver may print its own command line. */
  public Judgement storedFor(StoredCommand command) {
    return showsFreeText()
        ? new Judgement(
            verdict,
            expected,
            command.mask(actual),
            PRINTED
                .matcher(detail)
                .replaceAll(printed -> Matcher.quoteReplacement(command.mask(printed.group()))),
            saidFirst,
            move,
            unchecked,
            undecided)
        : this;
  }

  public static String shortened(String text) {
    return shortened(text, LONGEST_TEXT);
  }

  static String shortened(String text, int longest) {
    if (text.length() <= longest) {
      return text;
    }
    boolean splitsPair = Character.isLowSurrogate(text.charAt(longest));
    return text.substring(0, splitsPair ? longest - 1 : longest) + "...";
  }
}
