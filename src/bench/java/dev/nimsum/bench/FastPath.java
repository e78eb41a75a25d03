package dev.nimsum.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Code that nimsum has of its own for speed, and the job that shows what it gains. Each has a
 * folder in {@code src/bench/stand-ins} with a class of the same name that does without it. That
 * class goes first on the class path, so nimsum itself needs no switch.
 */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
enum FastPath {
  PAGE_ENCODERS(Workload.MIXED),
  SNAPPY_DECODER(Workload.MIXED),
  BUFFER_POOL(Workload.MIXED),
  CHUNK_COPIER(Workload.WIDE, "--no-partition"),
  CSV_WRITER(Workload.CSV, "--format=csv"),
  BYTE_SEARCH(Workload.CSV),
  LOCAL_DISK(Workload.MIXED),
  BLOCK_MEX(Workload.OWN_SETS),
  WARM_UP(Workload.SMALL);

  final Workload workload;
  final List<String> options;

  FastPath(Workload workload, String... options) {
    this.workload = workload;
    this.options = List.of(options);
  }

  String title() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Compiles the stand-in of that name into the folder {@code classes}, which it returns. */
  static Path compileStandIn(Path home, String name, Path classes) throws IOException {
    Entry.delete(classes);
    String classPath =
        home.resolve("target/nimsum.jar")
            + File.pathSeparator
            + System.getProperty("java.class.path");
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", classPath, "-d", classes.toString()));
    try (Stream<Path> sources = Files.list(home.resolve("src/bench/stand-ins/" + name))) {
      sources.forEach(source -> arguments.add(source.toString()));
    }
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new))
        != 0) {
      throw new IllegalStateException("could not compile the stand-in for " + name);
    }
    return classes;
  }
}
