package dev.nimsum.job.verify.stored;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Finds an answer in free text: the last match, read by the names of its groups. */
public final class AnswerPattern implements Serializable {
  private static final List<String> GROUPS = List.of("winner", "grundy", "move", "take", "pile");

  private final Pattern pattern;
  private final List<String> named;

  /** Takes Python's {@code (?P<name>} as well as Java's form. */
  public AnswerPattern(String regex) {
    String java = regex.replace("(?P<", "(?<");
    try {
      pattern = Pattern.compile(java);
    } catch (PatternSyntaxException e) {
      throw new UsageException(
          "--answer-pattern %s: %s, near character %d"
              .formatted(Rejection.quote(regex), e.getDescription(), e.getIndex() + 1),
          e);
    }
    named = GROUPS.stream().filter(group -> java.contains("(?<" + group + ">")).toList();
    if (named.isEmpty() || (has("pile") && !has("take")) || (has("move") && has("take"))) {
      throw new UsageException(
          "--answer-pattern %s needs a group named winner, grundy, move, or take with or without pile, as in (?<winner>first|second)"
              .formatted(Rejection.quote(regex)));
    }
  }

  boolean has(String group) {
    return named.contains(group);
  }

  /**
   * The texts of the {@link #GROUPS}, with null for one that the pattern lacks; null if nothing
   * matches.
   */
  @Nullable List<@Nullable String> find(String text) {
    List<@Nullable String> last = null;
    try {
      for (Matcher match = pattern.matcher(text); match.find(); ) {
        last = new ArrayList<>();
        for (String group : GROUPS) {
          last.add(has(group) ? Objects.requireNonNullElse(match.group(group), "") : null);
        }
      }
    } catch (StackOverflowError tooDeep) {
      throw new UsageException(
          "--answer-pattern repeats a group too often for a text of "
              + text.length()
              + " characters; write (?s). for (.|\\n)");
    }
    return last;
  }
}
