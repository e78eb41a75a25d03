package dev.nimsum.bench;

import dev.nimsum.bench.Entry.Check;
import dev.nimsum.bench.Entry.Clock;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The ways to start a contender.
 *
 * @param sparkHome a real Spark distribution, or null if none was named
 */
record Commands(Path home, Path output, Path sparkHome) {
  /** A job through {@code spark-submit}, with no settings but these. */
  Entry submitted(String name, Check check, List<String> settings, Object... arguments) {
    List<String> command = submit(settings);
    command.addAll(words(arguments));
    command.addAll(words("--output", output));
    return new Entry(name, command, Clock.SUMMARY, check);
  }

  /** The command up to nimsum's own arguments. */
  List<String> submit(List<String> settings) {
    if (sparkHome == null) {
      throw new IllegalArgumentException(
          "this runs spark-submit: set SPARK_HOME, or give --contenders without submit");
    }
    List<String> command = words(sparkHome.resolve("bin/spark-submit"));
    command.addAll(settings);
    command.addAll(words(home.resolve("target/nimsum.jar")));
    return command;
  }

  /** Compiles a C++ file of the project, and returns the program. */
  Path compile(String source, String... flags) throws IOException, InterruptedException {
    Path program = output.resolveSibling("program");
    List<String> compile = words("g++", "-std=c++17", "-o", program, home.resolve(source));
    compile.addAll(List.of(flags));
    if (new ProcessBuilder(compile).inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException("could not compile " + source);
    }
    return program;
  }

  /** The option that adds a game of the gallery, under the name g. */
  String game(String name) {
    return "--game=g=" + home.resolve("jobs/examples/games/" + name + ".rules");
  }

  /** A job through the launcher. */
  Entry job(String name, Check check, Object... arguments) {
    List<String> command = words(home.resolve("jobs/nimsum"));
    command.addAll(words(arguments));
    command.addAll(words("--output", output));
    return new Entry(name, command, Clock.SUMMARY, check);
  }

  Entry plain(Check check, Object... arguments) {
    List<String> command = words(arguments);
    String name = "`" + String.join(" ", command) + "`";
    command.add(0, home.resolve("jobs/nimsum").toString());
    return new Entry(name, command, Clock.NONE, check);
  }

  Entry rival(String name, Check check, Class<?> main, Workload workload, Path input) {
    return new Entry(name, java(main, workload, input, output), Clock.PRINTED, check);
  }

  Entry duckDb(String name, Check check, DuckDb.Task task, Workload workload, Path input) {
    return new Entry(name, java(DuckDb.class, workload, input, output, task), Clock.PRINTED, check);
  }

  /** A script of the benchmarks, which leaves no compiled files behind. */
  List<String> python(String script, Object... arguments) {
    String python = System.getenv().getOrDefault("PYTHON", "python3");
    List<String> command = words(python, "-B", home.resolve("src/bench/python").resolve(script));
    command.addAll(words(arguments));
    return command;
  }

  /** A JVM like this one, whose heap is not limited to nimsum's 1 GiB. */
  static List<String> java(Class<?> main, Object... arguments) {
    List<String> command =
        java("-XX:+UseParallelGC", "-cp", System.getProperty("java.class.path"), main.getName());
    command.addAll(words(arguments));
    return command;
  }

  private static List<String> java(String... arguments) {
    List<String> command = words(Path.of(System.getProperty("java.home"), "bin", "java"));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of(arguments));
    return command;
  }

  /**
   * nimsum as it runs on a cluster: with the default collector, and none of the launcher's flags.
   */
  static List<String> likeAnExecutor(String classPath, List<String> arguments) {
    List<String> command =
        java("-Xmx1g", "-Dspark.master=local[*]", "-cp", classPath, "dev.nimsum.cli.Main");
    command.addAll(arguments);
    return command;
  }

  /** As one word of a solver's command. */
  static String quote(Object word) {
    return "'" + word.toString().replace("'", "'\\''") + "'";
  }

  static List<String> words(Object... values) {
    return new ArrayList<>(Stream.of(values).map(String::valueOf).toList());
  }
}
