package dev.nimsum.game.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.error.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Turns the text of a rule file into classes, in memory, with the JDK's own compiler. */
final class RuleCompiler {
  static final String CLASS = "NimsumRules";

  private static final Pattern IMPORT = Pattern.compile("(?m)(?:^|\\G)\\s*import\\s[\\w\\s.*]+;");
  private static final int MOST_ERRORS = 5;

  /** Executors may have an older Java than the driver, so its library is that of 17 too. */
  private static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "--release", "17");

  /**
   * A rule file as it travels. The last two are those of {@link Metering.Metered}.
   *
   * @param classes the bytes of each class by its name
   */
  record Compiled(Map<String, byte[]> classes, boolean hasStatics, List<Long> literals)
      implements Serializable {}

  private RuleCompiler() {}

  /** Messages name the {@code source}. */
  static Compiled compile(String source, String text) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw Refusal.BAD_RULES.because(
          "%s needs Java's compiler, and %s has none. Install a JDK (such as openjdk-17-jdk-headless) where the driver runs, and point JAVA_HOME to it",
          source, System.getProperty("java.home"));
    }
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    Map<String, ByteArrayOutputStream> classes = new HashMap<>();
    try (StandardJavaFileManager disk =
        compiler.getStandardFileManager(problems, Locale.ROOT, UTF_8)) {
      disk.setLocation(StandardLocation.CLASS_PATH, List.of(ownJar()));
      Function<String, JavaCompiler.CompilationTask> task =
          code ->
              compiler.getTask(
                  new StringWriter(),
                  keepingIn(classes, disk),
                  problems,
                  OPTIONS,
                  null,
                  List.of(asFile(code)));
      String code = asClass(text);
      Metering.Metered metered =
          Metering.of(task.apply(code), code, () -> errors(problems).findAny().isPresent());
      if (metered == null || !task.apply(metered.code()).call()) {
        throw Refusal.BAD_RULES.because("%s", describe(source, text, problems));
      }
      return new Compiled(
          classes.entrySet().stream()
              .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().toByteArray())),
          metered.hasStatics(),
          metered.literals());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JavaFileObject asFile(String code) {
    return new SimpleJavaFileObject(
        URI.create("string:///" + CLASS + ".java"), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean lenient) {
        return code;
      }
    };
  }

  /** No line is added before the end, so that each keeps its number. */
  private static String asClass(String text) {
    int body = IMPORT.matcher(text).results().mapToInt(MatchResult::end).max().orElse(0);
    return "import java.util.*; import static %s.*; ".formatted(AnswerCalls.class.getName())
        + text.substring(0, body)
        + " public final class %1$s extends %2$s { public %1$s(long[] params) { super(params); } "
            .formatted(CLASS, RuleBody.class.getName())
        + "static final %1$s %2$s = %1$s.ofThisThread(); "
            .formatted(Meter.class.getName(), Metering.FIELD)
        + text.substring(body)
        + "\n}";
  }

  private static File ownJar() {
    try {
      return new File(RuleBody.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException notEscaped) {
      return new File(notEscaped.getInput().replaceFirst("^file:", ""));
    }
  }

  private static JavaFileManager keepingIn(
      Map<String, ByteArrayOutputStream> classes, JavaFileManager disk) {
    return new ForwardingJavaFileManager<>(disk) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("bytes:///class"), kind) {
          @Override
          public OutputStream openOutputStream() {
            return classes.computeIfAbsent(name, first -> new ByteArrayOutputStream());
          }
        };
      }
    };
  }

  private static Stream<Diagnostic<? extends JavaFileObject>> errors(
      DiagnosticCollector<JavaFileObject> problems) {
    return problems.getDiagnostics().stream()
        .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR);
  }

  private static String describe(
      String source, String text, DiagnosticCollector<JavaFileObject> problems) {
    List<String> lines = text.lines().toList();
    return errors(problems)
        .limit(MOST_ERRORS)
        .map(
            problem -> {
              int line = (int) Math.max(1, Math.min(problem.getLineNumber(), lines.size()));
              String message =
                  problem
                      .getMessage(Locale.ROOT)
                      .lines()
                      .map(String::strip)
                      .filter(part -> !part.startsWith("location:"))
                      .collect(Collectors.joining("; "));
              String shown =
                  lines.isEmpty() ? "" : lines.get(line - 1).strip().replaceAll("\\p{Cc}", " ");
              return "%s, line %d: %s%n    %.200s".formatted(source, line, message, shown);
            })
        .collect(Collectors.joining("\n"));
  }
}
