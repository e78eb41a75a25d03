package dev.nimsum.protocol;

import dev.nimsum.label.LabelColumn;
import dev.nimsum.protocol.Reply.Formatted;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cuts output into the answers of an {@link AnswerFormat}, word by word. */
public final class AnswerScanner extends Replies {

  /**
   * Where both texts match, as a field and a 0 do, the longer fits better, and then the more
   * literal.
   */
  private static final Comparator<Formatted> FIT =
      Comparator.<Formatted>comparingInt(said -> said.text().length())
          .thenComparingInt(said -> -said.fields().size());

  private final AnswerFormat format;
  private final boolean ofBoards;

  /** Where the text starts, behind any byte order mark. */
  private final int origin;

  public AnswerScanner(AnswerFormat format, String text, boolean ofBoards) {
    super(text);
    this.ofBoards = ofBoards;
    this.format = format;
    origin = at;
  }

  @Override
  public @Nullable Formatted next(boolean startsGroup, long caseNumber) {
    boolean isFirst = at == origin || text.charAt(at - 1) == '\n';
    int start = isFirst ? skipSpace(at) : literal(format.joint(startsGroup), at);
    if (start < 0 || start == text.length()) {
      return null;
    }

    Formatted won =
        match(
            format.ifFirst,
            start,
            caseNumber,
            null,
            format.ifFirst.equals(format.ifSecond) ? null : true);
    Formatted lost = match(format.ifSecond, start, caseNumber, null, false);
    Formatted best = won == null || (lost != null && FIT.compare(lost, won) > 0) ? lost : won;
    at = best == null ? at : start + best.text().length();
    return best;
  }

  /**
   * The same where {@code {answer}} may be any text, so that only the right one tells where an
   * answer ends. Null unless it names this winner and has this {@code own} text.
   */
  public @Nullable Formatted nextWith(
      boolean firstWins, String own, boolean startsGroup, long caseNumber) {
    int start = literal(format.joint(startsGroup), at);
    Formatted said =
        start < 0
            ? null
            : match(firstWins ? format.ifFirst : format.ifSecond, start, caseNumber, own, null);
    at = said == null ? at : start + said.text().length();
    return said;
  }

  /** What has not been taken. */
  public String rest() {
    return text.substring(at);
  }

  private @Nullable Formatted match(
      List<AnswerFormat.Piece> pieces,
      int start,
      long caseNumber,
      @Nullable String own,
      @Nullable Boolean firstWins) {
    Map<LabelColumn, String> fields = new EnumMap<>(LabelColumn.class);
    int end = start;
    for (AnswerFormat.Piece piece : pieces) {
      int from = literal(piece.text(), end);
      LabelColumn field = piece.field();
      boolean hasValue = piece.endsInCase() || (field != null && field != LabelColumn.ANSWER);
      if (field == LabelColumn.ANSWER) {
        end = from < 0 || own == null ? -1 : literal(own, from);
      } else {
        end =
            from < 0 || !hasValue
                ? from
                : field == LabelColumn.AFTER ? position(from) : number(from);
      }
      if (end < 0) {
        return null;
      }
      if (hasValue) {
        String value = text.substring(from, end);
        String earlier = field == null ? Long.toString(caseNumber) : fields.put(field, value);
        if (earlier != null && !earlier.equals(value)) {
          return null;
        }
      }
    }
    boolean endsWord = format.separator != null || isBetweenWords(end);
    return endsWord ? new Formatted(text.substring(start, end), firstWins, fields) : null;
  }

  /**
   * This and the following return where the match ends, or -1. Any white space matches any other.
   */
  private int literal(String wanted, int from) {
    int end = from;
    for (int i = 0; i < wanted.length(); i++) {
      char letter = wanted.charAt(i);
      if (letter > ' '
          ? end == text.length() || text.charAt(end) != letter
          : !isBetweenWords(end)) {
        return -1;
      }
      end = letter > ' ' ? end + 1 : skipSpace(end);
    }
    return end;
  }

  /** Also once the white space has been taken, since an empty text may stand within it. */
  private boolean isBetweenWords(int index) {
    return index == origin
        || index == text.length()
        || text.charAt(index) <= ' '
        || text.charAt(index - 1) <= ' ';
  }

  private int number(int from) {
    int digits = text.startsWith("-", from) ? from + 1 : from;
    int end = digits;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end > digits ? end : -1;
  }

  private int position(int from) {
    return ofBoards ? restOfLine(from) : numbersOfLine(from);
  }

  private int restOfLine(int from) {
    int end = text.indexOf('\n', from);
    return from + text.substring(from, end < 0 ? text.length() : end).stripTrailing().length();
  }

  private int numbersOfLine(int from) {
    int end = from;
    for (int next = number(from); next >= 0; next = number(next)) {
      end = next;
      while (next < text.length() && (text.charAt(next) == ' ' || text.charAt(next) == '\t')) {
        next++;
      }
    }
    return end;
  }
}
