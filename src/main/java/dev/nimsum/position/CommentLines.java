package dev.nimsum.position;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Origin;
import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import java.util.regex.Pattern;

/** Tells the lines of a text file that were meant as comments from rows that are merely bad. */
final class CommentLines {
  /** Not an id such as #12, nor a spreadsheet's #N/A or ###. */
  private static final Pattern COMMENT = Pattern.compile("\\s*+(#$|#++(\\s|\\p{L}?\\p{Ll}))");

  private CommentLines() {}

  /** The rejection, which says so if its row looks like a comment. The reason stays. */
  static Rejection explain(Batch batch, int row, Rejection rejection) {
    if (batch.origin().unit() != Origin.Unit.LINE || batch.columns().isEmpty()) {
      return rejection;
    }
    Batch.Unreadable raw = batch.unreadable().get(row);
    Object start = raw == null ? batch.columns().get(0).get(row) : raw.text();
    // A board may well start with #, but has no space.
    boolean isAboutBoard =
        rejection.reason() == Reason.BAD_BOARD
            || rejection.reason() == Reason.BOARD_TOO_LARGE
            || rejection.reason() == Reason.SEARCH_LIMIT;
    return start instanceof String text
            && COMMENT.matcher(text).lookingAt()
            && (!isAboutBoard || text.contains(" "))
        ? new Rejection(
            rejection.reason(),
            Message.of(
                "the line looks like a comment, but every line counts as a row; delete it (as a row: %s)",
                rejection.message()))
        : rejection;
  }
}
