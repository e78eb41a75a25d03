package dev.nimsum.error;

import com.google.errorprone.annotations.FormatMethod;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Words for a user, in which the settings are not spelled out yet. So one message suits the command
 * line, SQL and the Java API. Immutable.
 */
public final class Message implements Serializable {
  /** Each of the arguments is a {@link Setting}, a {@link Message} or a string. */
  private record Phrase(String format, List<Serializable> arguments, boolean isHint)
      implements Serializable {
    static Phrase of(String format, @Nullable Object[] arguments, boolean isHint) {
      List<Serializable> kept = new ArrayList<>();
      for (Object argument : arguments) {
        kept.add(
            argument instanceof Setting || argument instanceof Message
                ? (Serializable) argument
                : String.valueOf(argument));
      }
      return new Phrase(format, kept, isHint);
    }

    Stream<Setting> settings() {
      return arguments.stream()
          .flatMap(
              argument ->
                  argument instanceof Message inner
                      ? inner.settings().stream()
                      : argument instanceof Setting setting ? Stream.of(setting) : Stream.empty());
    }

    String in(Wording wording) {
      if (isHint && lacksSetting(wording)) {
        return "";
      }
      return format.formatted(arguments.stream().map(each -> spell(each, wording)).toArray());
    }

    /** A hint inside it is left out by itself. */
    private boolean lacksSetting(Wording wording) {
      return arguments.stream()
          .anyMatch(
              argument ->
                  argument instanceof Message inner
                      ? inner.phrases.stream()
                          .anyMatch(phrase -> !phrase.isHint && phrase.lacksSetting(wording))
                      : argument instanceof Setting setting && wording.of(setting) == null);
    }

    private static Object spell(Object argument, Wording wording) {
      if (argument instanceof Setting setting) {
        return Objects.requireNonNullElse(wording.of(setting), setting.key());
      }
      return argument instanceof Message inner ? inner.in(wording) : argument;
    }
  }

  public static final Message EMPTY = new Message(List.of());

  private final List<Phrase> phrases;

  private Message(List<Phrase> phrases) {
    this.phrases = phrases;
  }

  /** Each {@code %s} stands for an argument, which may be a setting or another message. */
  @FormatMethod
  public static Message of(String format, @Nullable Object... arguments) {
    return new Message(List.of(Phrase.of(format, arguments, false)));
  }

  /** Adds advice, which is left out for a user who lacks one of the settings that it names. */
  @FormatMethod
  public Message hint(String format, @Nullable Object... arguments) {
    return new Message(
        Stream.concat(phrases.stream(), Stream.of(Phrase.of(format, arguments, true))).toList());
  }

  public boolean isEmpty() {
    return phrases.isEmpty();
  }

  /** Those that it names, in their order. */
  public List<Setting> settings() {
    return phrases.stream().flatMap(Phrase::settings).toList();
  }

  public String in(Wording wording) {
    return phrases.stream().map(phrase -> phrase.in(wording)).collect(Collectors.joining());
  }

  /** For logs and stack traces. A user reads {@link #in}. */
  @Override
  public String toString() {
    return in(Setting::key);
  }
}
