package dev.nimsum.solver;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways in which a winner may be spelled. The first of each list is the one we write. */
public record Words(List<String> first, List<String> second) implements Serializable {
  private static final Words USUAL =
      new Words(
          List.of("first", "yes", "a", "win", "w", "true", "alice", "1", "1.0"),
          List.of("second", "no", "b", "lose", "l", "false", "bob", "0", "0.0"));

  /** The pair {@code FIRST,SECOND} of the option {@code --words}, or else the usual spellings. */
  public static Words of(@Nullable String pair) {
    if (pair == null) {
      return USUAL;
    }
    String[] words = pair.strip().split("\\s*[,，]\\s*", -1);
    if (words.length != 2
        || words[0].isEmpty()
        || words[1].isEmpty()
        || words[0].equalsIgnoreCase(words[1])) {
      throw new UsageException(
          "--words needs two different words, such as Yes,No, not " + Rejection.quote(pair));
    }
    return new Words(List.of(words[0]), List.of(words[1]));
  }

  public String word(boolean firstWins) {
    return (firstWins ? first : second).get(0);
  }

  /** Whether the text says that the first player wins, or null if it names no winner. */
  public @Nullable Boolean firstWins(String text) {
    String word = text.strip();
    for (int i = 0; i < first.size(); i++) {
      if (first.get(i).equalsIgnoreCase(word)) {
        return true;
      }
      if (second.get(i).equalsIgnoreCase(word)) {
        return false;
      }
    }
    return null;
  }

  /** Phrases such as {@code First win} cannot be told apart by spaces, so they take a line each. */
  boolean arePhrases() {
    return word(true).contains(" ") || word(false).contains(" ");
  }
}
