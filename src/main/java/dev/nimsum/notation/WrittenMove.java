package dev.nimsum.notation;

import dev.nimsum.error.Rejection;
import dev.nimsum.rules.Move;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What someone gave as their move, read once. It keeps their text for reports. */
public final class WrittenMove {
  public enum Kind {
    /** A move, which the rules may or may not allow. */
    MOVE,
    /** The claim that no move wins. */
    NONE,
    /** It has the form of a move, but is none, such as one at pile 0. */
    IMPOSSIBLE,
    UNREADABLE
  }

  public static final WrittenMove NONE = new WrittenMove(Kind.NONE, null, "");

  private static final Set<String> WORDS_FOR_NONE = Set.of("", "-1", "-1.0", "none", "null");

  private final Kind kind;
  private final @Nullable Move move;
  private final @Nullable String text;

  private WrittenMove(Kind kind, @Nullable Move move, @Nullable String text) {
    this.kind = kind;
    this.move = move;
    this.text = text;
  }

  public static WrittenMove read(String text) {
    if (isNone(text)) {
      return new WrittenMove(Kind.NONE, null, text);
    }
    Move move = MoveText.parse(text);
    if (move != null) {
      return new WrittenMove(Kind.MOVE, move, text);
    }
    return MoveText.isWellFormed(text) ? impossible(text) : unreadable(text);
  }

  /** The same in any game. In one of boards, a move is the boards after it. */
  public static WrittenMove read(String text, boolean ofBoards) {
    if (!ofBoards || isNone(text)) {
      return read(text);
    }
    try {
      PileBuffer after = new PileBuffer();
      BoardCell.parse(text, after);
      return new WrittenMove(Kind.MOVE, Move.toBoards(after.toArray()), text);
    } catch (Rejection noBoard) {
      return unreadable(text);
    }
  }

  /** One that was given in parts, such as a pile and a take. It is spelled only for a report. */
  public static WrittenMove of(Move move) {
    return new WrittenMove(Kind.MOVE, move, null);
  }

  public static WrittenMove impossible(String text) {
    return new WrittenMove(Kind.IMPOSSIBLE, null, text);
  }

  public static WrittenMove unreadable(String text) {
    return new WrittenMove(Kind.UNREADABLE, null, text);
  }

  /**
   * A take that the piles do not allow, or else one that is no number, put in words.
   *
   * @param pile null if none was named
   */
  public static WrittenMove badTake(String take, @Nullable String pile, boolean areNumbers) {
    String words = "take " + take + (pile == null ? "" : " from pile " + pile);
    return areNumbers ? impossible(words) : unreadable(words);
  }

  /**
   * What {@link #read} takes for the position after a move, such as {@code [3 0]}, from its piles
   * with any marks between them. Empty if they say that there is none.
   */
  public static String leadingTo(String piles, UnaryOperator<String> spellPile) {
    String text = piles.strip();
    return isNone(text) && !text.startsWith("-")
        ? ""
        : Stream.of(text.split("[\\s,;()\\[\\]]+", -1))
            .filter(word -> !word.isEmpty())
            .map(spellPile)
            .collect(Collectors.joining(" ", "[", "]"));
  }

  /** Whether a move, a pile or a take is written as none. */
  public static boolean isNone(String text) {
    return WORDS_FOR_NONE.contains(text.strip().toLowerCase(Locale.ROOT));
  }

  public Kind kind() {
    return kind;
  }

  /** Null unless its kind is {@code MOVE}. */
  public @Nullable Move move() {
    return move;
  }

  public String text() {
    return text != null ? text : MoveText.of(Objects.requireNonNull(move));
  }
}
