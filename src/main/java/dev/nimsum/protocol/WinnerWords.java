package dev.nimsum.protocol;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways in which a winner may be spelled. The first of each list is the one we write. */
public record WinnerWords(List<String> first, List<String> second) implements Serializable {
  private static final WinnerWords USUAL =
      new WinnerWords(
          List.of("first", "yes", "a", "win", "w", "true", "alice", "1", "1.0", "n"),
          List.of("second", "no", "b", "lose", "l", "false", "bob", "0", "0.0", "p"));

  /** A pair {@code FIRST,SECOND}, or else the usual spellings. */
  public static WinnerWords of(@Nullable String pair) {
    if (pair == null) {
      return USUAL;
    }
    String[] words = pair.strip().split("\\s*[,，]\\s*", -1);
    if (words.length != 2
        || words[0].isEmpty()
        || words[1].isEmpty()
        || words[0].equalsIgnoreCase(words[1])) {
      throw Refusal.BAD_SETTING.because(
          "%s needs two different words, such as Yes,No, not %s",
          Setting.WORDS, Rejection.quote(pair));
    }
    return new WinnerWords(List.of(words[0]), List.of(words[1]));
  }

  /** The pair that gives these, or null for the usual spellings. */
  public @Nullable String pair() {
    return equals(USUAL) ? null : word(true) + "," + word(false);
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

  /** The pair that a solver's first line has, in its letter case; else these words. */
  public WinnerWords asIn(String output) {
    List<String> line = List.of(output.strip().split("\n", 2)[0].split("\\s+", -1));
    // After the first word, a digit or a letter may be anything.
    String said =
        Stream.concat(
                Stream.of(line.get(0)), line.stream().filter(word -> word.matches("\\p{L}{2,}")))
            .filter(word -> firstWins(word) != null)
            .findFirst()
            .orElse("");
    for (int i = 0; first.size() > 1 && i < first.size(); i++) {
      if (first.get(i).equalsIgnoreCase(said) || second.get(i).equalsIgnoreCase(said)) {
        return new WinnerWords(
            List.of(casedLike(said, first.get(i))), List.of(casedLike(said, second.get(i))));
      }
    }
    return this;
  }

  private static String casedLike(String model, String word) {
    String upper = word.toUpperCase(Locale.ROOT);
    if (model.equals(model.toUpperCase(Locale.ROOT))) {
      return upper;
    }
    return Character.isUpperCase(model.charAt(0)) ? upper.charAt(0) + word.substring(1) : word;
  }

  /** Phrases such as {@code First win} cannot be told apart by spaces, so they take a line each. */
  public boolean arePhrases() {
    return word(true).contains(" ") || word(false).contains(" ");
  }
}
