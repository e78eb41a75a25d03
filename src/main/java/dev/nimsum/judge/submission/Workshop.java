package dev.nimsum.judge.submission;

import dev.nimsum.judge.process.Build;
import dev.nimsum.judge.process.Program;
import dev.nimsum.judge.process.ScratchFolder;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds one submission in a folder of its own, which closing removes. */
public final class Workshop implements Closeable {
  private static final int MOST_SECONDS = 120;
  private static final int LONGEST_MESSAGE = 10_000;
  private static final Pattern PUBLIC_CLASS =
      Pattern.compile("(?m)(?:^|;)([ \\t]*)public\\s+(?:(?:final|abstract)\\s+)?class\\s+(\\w+)");

  /** As a class file spells the name and the type of {@code main}. */
  private static final List<String> MAIN_METHOD = List.of("\0\4main", "([Ljava/lang/String;)V");

  /** The submission is at fault, or a compiler is missing. */
  public static final class BuildFailure extends Exception {
    BuildFailure(String why) {
      super(why);
    }
  }

  private final ScratchFolder scratch = ScratchFolder.create();
  private final Path folder = scratch.path().resolve("submission");

  public Workshop() throws IOException {}

  /** Returns the submission as a program that runs on the same {@code terms} as the given one. */
  public Program build(Submission submission, Program terms) throws IOException, BuildFailure {
    Set<String> files = submission.files().keySet();
    Language language =
        Stream.of(Language.values())
            .filter(known -> files.stream().anyMatch(known::isOf))
            .findFirst()
            .orElseThrow(
                () ->
                    new BuildFailure(
                        "only C, C++, Java and Python are built here, as in a.c, a.cpp, A.java and a.py"));
    List<String> sources = files.stream().filter(language::isOf).toList();
    List<String> copies = new ArrayList<>();
    for (Map.Entry<String, byte[]> file : submission.files().entrySet()) {
      String name =
          language == Language.JAVA && files.size() == 1
              ? javaName(file.getKey(), file.getValue())
              : file.getKey();
      Files.createDirectories(folder.resolve(name).getParent());
      Files.write(folder.resolve(name), file.getValue());
      copies.add(name);
    }
    run(language.compile(copies.stream().filter(language::isOf).toList()));
    String main =
        switch (language) {
          case JAVA -> only(mainClasses(), "(.*\\.)?Main", "a class Main with a method main");
          case PYTHON -> only(sources, "(main|__main__)\\.py", "a file main.py");
          default -> "";
        };
    run("tar cf ../built.tar .");
    return terms.built(
        language.recipe(submission.folder(), sources, main),
        new Build(Files.readAllBytes(scratch.path().resolve("built.tar")), language.start(main)));
  }

  /** People name a file for what it does, and its class Main. */
  private static String javaName(String file, byte[] source) {
    return PUBLIC_CLASS
        .matcher(new String(source, StandardCharsets.UTF_8))
        .results()
        // A nested class is indented further.
        .min(Comparator.comparingInt(declared -> declared.group(1).length()))
        .map(declared -> declared.group(2) + ".java")
        .orElse(file);
  }

  private List<String> mainClasses() throws IOException {
    Path classes = Files.createDirectories(folder.resolve("classes"));
    List<String> names = new ArrayList<>();
    try (Stream<Path> all = Files.walk(classes)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        String code = Files.readString(file, StandardCharsets.ISO_8859_1);
        if (MAIN_METHOD.stream().allMatch(code::contains)) {
          names.add(
              classes.relativize(file).toString().replaceFirst("\\.class$", "").replace('/', '.'));
        }
      }
    }
    return names;
  }

  private static String only(List<String> candidates, String usual, String needed)
      throws BuildFailure {
    return candidates.stream()
        .filter(name -> candidates.size() == 1 || name.matches(usual))
        .findFirst()
        .orElseThrow(() -> new BuildFailure("it is not clear where it starts; give it " + needed));
  }

  private void run(String command) throws IOException, BuildFailure {
    File log = scratch.path().resolve("log").toFile();
    Process shell =
        new ProcessBuilder("/bin/sh", "-c", Build.withJava(command))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log)
            .start();
    try {
      shell.getOutputStream().close();
      if (!shell.waitFor(MOST_SECONDS, TimeUnit.SECONDS)) {
        throw new BuildFailure("not built after " + MOST_SECONDS + " s");
      }
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for the compiler");
    } finally {
      shell.descendants().forEach(ProcessHandle::destroyForcibly);
      shell.destroyForcibly();
    }
    if (shell.exitValue() != 0) {
      try (InputStream said = new FileInputStream(log)) {
        String message = new String(said.readNBytes(LONGEST_MESSAGE), StandardCharsets.UTF_8);
        throw new BuildFailure(message.isBlank() ? "exit code " + shell.exitValue() : message);
      }
    }
  }

  @Override
  public void close() {
    scratch.close();
  }
}
