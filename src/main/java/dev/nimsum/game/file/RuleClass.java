package dev.nimsum.game.file;

import dev.nimsum.error.Refusal;
import dev.nimsum.rules.Parts;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rule file's class, loaded into this JVM. Each handle takes the body and an array.
 *
 * @param board null unless the rules are those of a board
 */
record RuleClass(
    Constructor<? extends RuleBody> constructor,
    Parts parts,
    MethodHandle rules,
    @Nullable MethodHandle formula,
    @Nullable MethodHandle legalize,
    @Nullable MethodHandle answer,
    @Nullable BoardFields board) {
  private static final String FORMS =
      "void part(long n), with up to 4 numbers, void position(long[] piles) or void board(char[][] cells)";

  private static final class Loader extends ClassLoader {
    private final Map<String, byte[]> classes;

    Loader(Map<String, byte[]> classes) {
      super(RuleBody.class.getClassLoader());
      this.classes = classes;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      return bytes == null ? super.findClass(name) : defineClass(name, bytes, 0, bytes.length);
    }
  }

  /** Refuses a file whose methods are not those of a game. Messages name the {@code source}. */
  static RuleClass load(String source, Map<String, byte[]> classes) {
    try {
      Class<? extends RuleBody> type =
          new Loader(classes).loadClass(RuleCompiler.CLASS).asSubclass(RuleBody.class);
      List<Method> forms =
          Stream.concat(named(type, "part").stream(), named(type, "position").stream()).toList();
      if (forms.isEmpty() && !named(type, "board").isEmpty()) {
        return ofBoard(source, type);
      }
      if (forms.size() != 1
          || (forms.get(0).getName().equals("part")
              && (forms.get(0).getParameterCount() + 3) / 4 != 1)) {
        throw Refusal.BAD_RULES.because(
            "%s must define one method %s, and needs no class around it", source, FORMS);
      }
      boolean isWhole = forms.get(0).getName().equals("position");
      Parts parts = isWhole ? Parts.WHOLE : Parts.ofWidth(forms.get(0).getParameterCount());
      String other = isWhole ? "grundy" : "firstWins";
      if (!named(type, other).isEmpty()) {
        throw Refusal.BAD_RULES.because(
            "%s: %s does not go with %s; a formula is long grundy(...) beside part, or boolean firstWins(long[] piles) beside position",
            source, other, forms.get(0).getName());
      }
      return new RuleClass(
          type.getConstructor(long[].class),
          parts,
          Objects.requireNonNull(handle(source, type, forms.get(0).getName(), void.class, parts)),
          isWhole
              ? handle(source, type, "firstWins", boolean.class, parts)
              : handle(source, type, "grundy", long.class, parts),
          handle(source, type, "legalize", long[].class, Parts.WHOLE),
          hasAnswer(type) ? handle(source, type, "answer", String.class, Parts.WHOLE) : null,
          null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static RuleClass ofBoard(String source, Class<? extends RuleBody> type)
      throws ReflectiveOperationException {
    for (String other : List.of("grundy", "firstWins", "legalize")) {
      if (!named(type, other).isEmpty()) {
        throw Refusal.BAD_RULES.because(
            "%s: %s does not go with board, whose positions are searched; leave it out",
            source, other);
      }
    }
    return new RuleClass(
        type.getConstructor(long[].class),
        Parts.WHOLE,
        Objects.requireNonNull(handle(source, type, "board", void.class, List.of(char[][].class))),
        null,
        null,
        null,
        BoardFields.of(source, type));
  }

  /** With other types it is a helper of the file's own, which may well have that name. */
  private static boolean hasAnswer(Class<?> type) {
    return named(type, "answer").stream()
        .anyMatch(method -> hasTypes(method, String.class, List.of(long[].class)));
  }

  private static boolean hasTypes(Method method, Class<?> result, List<Class<?>> parameters) {
    return method.getReturnType() == result
        && List.of(method.getParameterTypes()).equals(parameters);
  }

  private static List<Method> named(Class<?> type, String name) {
    return Stream.of(type.getDeclaredMethods())
        .filter(method -> method.getName().equals(name))
        .toList();
  }

  private static @Nullable MethodHandle handle(
      String source, Class<?> type, String name, Class<?> result, Parts parts)
      throws IllegalAccessException {
    return handle(
        source,
        type,
        name,
        result,
        parts.isWhole() ? List.of(long[].class) : Collections.nCopies(parts.step(), long.class));
  }

  /** Null if there is no method of that name. One with other types must not be passed over. */
  private static @Nullable MethodHandle handle(
      String source, Class<?> type, String name, Class<?> result, List<Class<?>> parameters)
      throws IllegalAccessException {
    List<Method> found = named(type, name);
    if (found.isEmpty()) {
      return null;
    }
    Method method =
        found.stream()
            .filter(each -> hasTypes(each, result, parameters))
            .findFirst()
            .orElseThrow(
                () ->
                    Refusal.BAD_RULES.because(
                        "%s: declare it as %s %s(%s)",
                        source,
                        result.getSimpleName(),
                        name,
                        parameters.stream()
                            .map(Class::getSimpleName)
                            .collect(Collectors.joining(", "))));
    method.setAccessible(true);
    MethodHandle handle = MethodHandles.lookup().unreflect(method).asFixedArity();
    handle =
        Modifier.isStatic(method.getModifiers())
            ? MethodHandles.dropArguments(handle, 0, type)
            : handle;
    handle =
        parameters.get(0).isArray() ? handle : handle.asSpreader(long[].class, parameters.size());
    return handle.asType(MethodType.methodType(Object.class, RuleBody.class, Object.class));
  }
}
