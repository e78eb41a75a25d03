package dev.nimsum.job.verify.stored;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.position.ColumnFinder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Finds an answer in free text: the last match, read by the names of its groups. */
public final class AnswerPattern implements Serializable {
  private static final List<String> GROUPS = List.of("winner", "grundy", "move", "take", "pile");
  private static final Pattern GROUP = Pattern.compile("\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>");

  /** Java's engine is the faster until it has read each character about this often. */
  private static final int MOST_READINGS = 30;

  private final Pattern pattern;
  private final List<String> named;
  private transient volatile @Nullable LinearPattern linear;

  /** Takes Python's {@code (?P<name>} as well as Java's form. */
  public AnswerPattern(String regex) {
    String java = regex.replace("(?P<", "(?<");
    try {
      pattern = Pattern.compile(java, Pattern.UNICODE_CHARACTER_CLASS);
    } catch (PatternSyntaxException e) {
      throw Refusal.BAD_SETTING
          .because(
              "%s %s: %s, near character %s",
              Setting.ANSWER_PATTERN, Rejection.quote(regex), e.getDescription(), e.getIndex() + 1)
          .causedBy(e);
    }
    named =
        GROUP
            .matcher(java)
            .results()
            .map(group -> group.group(1))
            .filter(name -> isGroup(name, java))
            .toList();
    List<String> unknown =
        named.stream()
            .filter(name -> !GROUPS.contains(name) && !java.contains("\\k<" + name + ">"))
            .toList();
    if (!unknown.isEmpty()) {
      throw Refusal.BAD_SETTING.because(
          "%s has groups that mean nothing, so they would not be checked: %s. Name each winner, grundy, move, pile or take, or write (?:...) for one that is no part of the answer",
          Setting.ANSWER_PATTERN, ColumnFinder.list(unknown));
    }
    if (GROUPS.stream().noneMatch(this::has)
        || (has("pile") && !has("take"))
        || (has("move") && has("take"))) {
      throw Refusal.BAD_SETTING.because(
          "%s %s needs a group named winner, grundy, move, or take with or without pile, as in (?<winner>first|second)",
          Setting.ANSWER_PATTERN, Rejection.quote(regex));
    }
  }

  /** Quoted text may look like one. Before Java 20, only a match can be asked. */
  private static boolean isGroup(String name, String regex) {
    Matcher empty = Pattern.compile("|" + regex).matcher("");
    try {
      return empty.find() && empty.group(name) == null;
    } catch (IllegalArgumentException noSuchGroup) {
      return false;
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
    try {
      Matcher match = pattern.matcher(new MeteredText(text));
      return last(match::find, match::group);
    } catch (CancellationException | StackOverflowError backtracks) {
      return findPatiently(text);
    }
  }

  private @Nullable List<@Nullable String> findPatiently(String text) {
    LinearPattern known = linear;
    if (known == null) {
      known = new LinearPattern(pattern.pattern());
      linear = known;
    }
    var quick = known.matcher(text);
    if (quick != null) {
      return last(quick::find, quick::group);
    }
    try {
      Matcher match = pattern.matcher(text);
      return last(match::find, match::group);
    } catch (StackOverflowError tooDeep) {
      throw Refusal.PAST_LIMIT.because(
          "%s repeats a group too often for a text of %s characters; write (?s). for (.|\\n)",
          Setting.ANSWER_PATTERN, text.length());
    }
  }

  private @Nullable List<@Nullable String> last(
      BooleanSupplier find, Function<String, @Nullable String> groups) {
    List<@Nullable String> last = null;
    while (find.getAsBoolean()) {
      last = new ArrayList<>();
      for (String group : GROUPS) {
        last.add(has(group) ? Objects.requireNonNullElse(groups.apply(group), "") : null);
      }
    }
    return last;
  }

  /** Cancels a search that reads it over and over. */
  private static final class MeteredText implements CharSequence {
    private final String text;
    private long readsLeft;

    MeteredText(String text) {
      this.text = text;
      readsLeft = MOST_READINGS * (text.length() + 1000L);
    }

    @Override
    public char charAt(int index) {
      if (--readsLeft < 0) {
        throw new CancellationException();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
