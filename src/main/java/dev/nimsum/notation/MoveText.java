package dev.nimsum.notation;

import dev.nimsum.rules.Move;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A move as text: {@code 2:3}, {@code 1:2+4}, {@code 1:0 3:5}, {@code 2:point}, or the position
 * after it, {@code [3 1 0]}.
 */
public final class MoveText {
  private static final Pattern CHANGE =
      Pattern.compile("-?\\d+:(point|-?\\d++(\\+-?\\d+)*+)", Pattern.CASE_INSENSITIVE);
  private static final Pattern POSITION = Pattern.compile("\\s*\\[(?:[,\\s]*+-?\\d++)*+\\s*]\\s*");

  private MoveText() {}

  /** The canonical text. */
  public static String of(Move move) {
    return new MoveWriter().write(move.code(), 0, move.code().length).toString();
  }

  /** Reads a move with its piles and parts in any order; null if the text is not one. */
  public static @Nullable Move parse(String text) {
    try {
      return isPosition(text) ? parsePosition(text) : parseChanges(words(text));
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  private static @Nullable Move parsePosition(String text) {
    long[] numbers =
        Arrays.stream(text.split("[\\[\\],\\s]+", -1))
            .filter(word -> !word.isEmpty())
            .mapToLong(Long::parseLong)
            .toArray();
    return Arrays.stream(numbers).anyMatch(number -> number < 0) ? null : Move.to(numbers);
  }

  private static @Nullable Move parseChanges(String[] words) {
    SortedMap<Integer, Move> byPile = new TreeMap<>();
    for (String word : words) {
      String[] halves = word.split(":", -1);
      if (halves.length != 2 || halves[0].startsWith("+")) {
        return null;
      }
      int pile = Integer.parseInt(halves[0]);
      Move change =
          halves[1].equalsIgnoreCase(MoveWriter.POINT)
              ? Move.pointingAt(pile - 1)
              : Move.replacing(pile - 1, parseParts(halves[1]));
      if (pile < 1 || change.part(0) < 0 || byPile.put(pile, change) != null) {
        return null;
      }
    }
    return Move.joining(List.copyOf(byPile.values()));
  }

  /** Whether the text has the form of a move, even of one such as {@code 0:-1} that none is. */
  public static boolean isWellFormed(String text) {
    return isPosition(text) || Arrays.stream(words(text)).allMatch(CHANGE.asMatchPredicate());
  }

  private static boolean isPosition(String text) {
    return POSITION.matcher(text).matches();
  }

  private static String[] words(String text) {
    return text.strip().replaceAll("\\s+", " ").replaceAll(" ?([:+]) ?", "$1").split(" ", -1);
  }

  private static long[] parseParts(String text) {
    return Arrays.stream(text.split("\\+", -1)).mapToLong(Long::parseLong).toArray();
  }
}
