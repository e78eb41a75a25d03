package dev.nimsum.protocol;

import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A solver's output, which is cut into one {@link Reply} after another. */
public abstract class Replies {
  final String text;
  int at;

  Replies(String text) {
    this.text = text;
    at = text.startsWith("\uFEFF") ? 1 : 0;
  }

  /**
   * Each line that has text is a reply.
   *
   * @param expected what to say of output in which some lines are no answers
   */
  public static Replies ofLines(String output, Function<String, Reply> reader, Message expected) {
    return new SplitReplies(output, true, reader, expected);
  }

  /** Null at the end, or if something else stands there, which is then not passed over. */
  public abstract @Nullable Reply next(boolean startsGroup, long caseNumber);

  /** What to say where replies were taken that are no answers; null if {@link #next} takes none. */
  public @Nullable Message expected() {
    return null;
  }

  /** What to say of the text that is left after so many replies. */
  public String surplus(int replies) {
    return Rejection.quote(skipLine()) + " follows the last answer";
  }

  /** What to say where their number is wrong. */
  public static String miscount(int replies, int cases) {
    return "answers: printed " + replies + " where " + cases + " should be";
  }

  public final boolean isAtEnd() {
    return skipSpace(at) == text.length();
  }

  /** Passes over the next line that has text, and returns it. */
  public final String skipLine() {
    int start = skipSpace(at);
    at = text.indexOf('\n', start) + 1;
    at = at == 0 ? text.length() : at;
    return text.substring(start, at).strip();
  }

  final int skipSpace(int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) <= ' ') {
      end++;
    }
    return end;
  }
}
