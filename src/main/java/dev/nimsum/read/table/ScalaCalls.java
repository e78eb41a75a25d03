package dev.nimsum.read.table;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import scala.Tuple2;

/**
 * Calls that cannot be linked in advance: Scala 2.12 and 2.13 have different collections, and case
 * classes gain fields. What is missing is a {@link LinkageError} here too.
 */
public final class ScalaCalls {
  private static final String CONVERTERS = "scala.collection.JavaConverters";

  private ScalaCalls() {}

  public static Object call(Object target, String method, Object... arguments) {
    try {
      return MethodUtils.invokeMethod(target, method, arguments);
    } catch (ReflectiveOperationException e) {
      throw unwrapped(e);
    }
  }

  /** An instance of a case class, whose further fields take their defaults. */
  public static <T> T make(Class<T> type, Object... leading) {
    Constructor<?> constructor = type.getConstructors()[0];
    Object[] all = Arrays.copyOf(leading, constructor.getParameterCount());
    try {
      Object companion = singleton(type.getName());
      for (int i = leading.length; i < all.length; i++) {
        all[i] = call(companion, "apply$default$" + (i + 1));
      }
      return type.cast(constructor.newInstance(all));
    } catch (ReflectiveOperationException e) {
      throw unwrapped(e);
    }
  }

  private static RuntimeException unwrapped(ReflectiveOperationException e) {
    return ExceptionUtils.rethrow(
        e instanceof InvocationTargetException ? e.getCause() : new LinkageError(e.toString(), e));
  }

  public static Object seq(List<?> items) {
    return call(call(singleton(CONVERTERS), "asScalaBuffer", items), "toList");
  }

  public static Object map(Map<String, ?> entries) {
    List<?> pairs =
        entries.entrySet().stream()
            .map(entry -> new Tuple2<>(entry.getKey(), entry.getValue()))
            .toList();
    return call(singleton("scala.collection.immutable.Map"), "apply", seq(pairs));
  }

  @SuppressWarnings("unchecked") // The caller knows what Scala's map holds.
  public static <T> Map<String, T> javaMap(Object map) {
    return (Map<String, T>) call(singleton(CONVERTERS), "mapAsJavaMap", map);
  }

  /** Calls a method that returns a collection. */
  @SuppressWarnings("unchecked") // The caller knows what it holds.
  public static <T> List<T> list(Object target, String method) {
    return List.copyOf(
        (Collection<T>) call(singleton(CONVERTERS), "asJavaCollection", call(target, method)));
  }

  private static Object singleton(String name) {
    try {
      return Class.forName(name + "$").getField("MODULE$").get(null);
    } catch (ReflectiveOperationException e) {
      throw unwrapped(e);
    }
  }
}
