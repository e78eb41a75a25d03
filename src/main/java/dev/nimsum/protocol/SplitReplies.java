package dev.nimsum.protocol;

import dev.nimsum.error.Message;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Output in which each word, or else each line, is a reply, whatever it says. */
final class SplitReplies extends Replies {
  private final boolean byLine;
  private final Function<String, Reply> reader;
  private final Message expected;

  SplitReplies(String text, boolean byLine, Function<String, Reply> reader, Message expected) {
    super(text);
    this.byLine = byLine;
    this.reader = reader;
    this.expected = expected;
  }

  @Override
  public @Nullable Reply next(boolean startsGroup, long caseNumber) {
    int start = pass();
    return start == at ? null : reader.apply(text.substring(start, at));
  }

  /** Passes over one reply, and returns where it starts. */
  private int pass() {
    int start = skipSpace(at);
    int end = start;
    while (end < text.length() && (byLine ? text.charAt(end) != '\n' : text.charAt(end) > ' ')) {
      end++;
    }
    at = end;
    return start;
  }

  @Override
  public Message expected() {
    return expected;
  }

  @Override
  public String surplus(int replies) {
    int all = replies;
    while (pass() < at) {
      all++;
    }
    return miscount(all, replies);
  }
}
