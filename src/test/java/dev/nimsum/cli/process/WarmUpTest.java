package dev.nimsum.cli.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  private static final Path SOURCE = Path.of("src/main/java");

  /** The compiler says nothing of a pattern that a new name has left behind. */
  @Test
  void everyPatternNamesAMethod() throws IOException, ClassNotFoundException {
    List<String> files;
    try (Stream<Path> all = Files.walk(SOURCE)) {
      files = all.map(file -> SOURCE.relativize(file).toString()).toList();
    }
    for (String pattern : WarmUp.PER_BATCH.strip().split("\\s+", -1)) {
      String[] parts = pattern.substring(1).split("\\.", -1);
      String outer = parts[0].replaceFirst("\\$.*", "");
      String nested = parts[0].substring(outer.length());
      List<String> found = files.stream().filter(file -> file.endsWith(outer + ".java")).toList();
      assertThat(found).as(pattern).hasSize(1);
      Class<?> type = Class.forName(found.get(0).replace(".java", nested).replace('/', '.'));
      assertThat(Stream.of(type.getDeclaredMethods()).map(Method::getName))
          .as(pattern)
          .anyMatch(name -> name.matches(parts[1].replace("*", ".*")));
    }
  }
}
