package dev.nimsum.game.file;

import dev.nimsum.error.Refusal;
import java.lang.reflect.Field;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields in which a rule file makes claims about its boards. Each may be missing. */
record BoardFields(@Nullable Field dead, @Nullable Field symmetric) {
  static BoardFields of(String source, Class<?> type) {
    return new BoardFields(
        field(source, type, "dead", String.class), field(source, type, "symmetric", boolean.class));
  }

  private static @Nullable Field field(String source, Class<?> type, String name, Class<?> wanted) {
    Field field =
        Stream.of(type.getDeclaredFields())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElse(null);
    if (field != null) {
      if (field.getType() != wanted) {
        throw Refusal.BAD_RULES.because(
            "%s: declare it as %s %s", source, wanted.getSimpleName(), name);
      }
      field.setAccessible(true);
    }
    return field;
  }

  String deadOf(RuleBody body) {
    return Objects.toString(read(dead, body), "");
  }

  boolean isSymmetric(RuleBody body) {
    return Boolean.TRUE.equals(read(symmetric, body));
  }

  private static @Nullable Object read(@Nullable Field field, RuleBody body) {
    try {
      return field == null ? null : field.get(body);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
