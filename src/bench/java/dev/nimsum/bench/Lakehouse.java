package dev.nimsum.bench;

import static dev.nimsum.bench.Commands.words;
import static java.util.stream.Collectors.joining;

import dev.nimsum.bench.Entry.Check;
import dev.nimsum.bench.Entry.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A table format, with no settings but those that it needs. A table is known by its folder. */
enum Lakehouse {
  ICEBERG,
  DELTA;

  private static final String CHECKSUM =
      "SELECT count(*), sum(hash(id, variant, params, winner, grundy)) FROM ";

  String title() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Files to files, and then table to table. Spark SQL reads both results, which must agree. */
  List<Entry> entries(Commands start, Path files, long rows)
      throws IOException, InterruptedException {
    Path input = files.resolveSibling(title() + "-" + files.getFileName());
    Path output = start.output();
    if (!Files.exists(input.resolve("done"))) {
      System.err.printf("making %s%n", input);
      Entry.delete(input);
      sql(
          start,
          input,
          "CREATE TABLE %s USING %s AS SELECT * FROM parquet.`%s`"
              .formatted(table("source", input), title(), files));
      Files.createFile(input.resolve("done"));
    }
    List<String> command = start.submit(settings(start, input));
    command.addAll(words("label", "--input-table", table("source", input)));
    command.addAll(words("--output-table", table("result", output)));
    // Either job has a place for rejects, so that both do the same work.
    command.addAll(words("--rejects", output.resolve("rejects")));
    command.addAll(words("--summary", output.resolve("_summary.json")));
    List<String> checksums = new ArrayList<>();
    Check ofFiles = agrees(start, input, "parquet.`" + output + "`", rows, checksums);
    Check ofTable = agrees(start, input, table("result", output), rows, checksums);
    return List.of(
        start.submitted("files to files", ofFiles, List.of(), "label", "--input", files),
        new Entry("table to table", command, Clock.SUMMARY, ofTable));
  }

  private Check agrees(
      Commands start, Path input, String result, long rows, List<String> checksums) {
    return (output, printed) -> {
      String found = sql(start, input, CHECKSUM + result);
      checksums.add(found);
      Checks.expect("rows", String.valueOf(rows), found.split("\\s", -1)[0]);
      Checks.expect("the checksum of the labels", checksums.get(0), found);
    };
  }

  private String table(String catalog, Path folder) {
    return this == ICEBERG ? catalog + ".games.rows" : "delta.`" + folder.resolve("rows") + "`";
  }

  private List<String> settings(Commands start, Path input) throws IOException {
    List<String> settings = new ArrayList<>();
    if (this == ICEBERG) {
      for (String catalog : List.of("source", "result")) {
        String key = "spark.sql.catalog." + catalog;
        settings.add(key + "=org.apache.iceberg.spark.SparkCatalog");
        settings.add(key + ".type=hadoop");
        settings.add(key + ".warehouse=" + (catalog.equals("source") ? input : start.output()));
      }
    } else {
      settings.add("spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension");
      settings.add(
          "spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog");
    }
    List<String> options;
    try (Stream<Path> jars = Files.list(start.home().resolve("target/bench-build/tables"))) {
      options =
          words(
              "--jars",
              jars.filter(jar -> jar.getFileName().toString().startsWith(title()))
                  .map(Path::toString)
                  .sorted()
                  .collect(joining(",")));
    }
    settings.forEach(setting -> options.addAll(List.of("--conf", setting)));
    return options;
  }

  /** Runs a statement in a Spark of its own, and returns what it prints. */
  private String sql(Commands start, Path input, String statement)
      throws IOException, InterruptedException {
    List<String> options = settings(start, input);
    options.addAll(words("--driver-memory", "3g", "--class", Statement.class.getName()));
    options.addAll(
        words("--driver-class-path", start.home().resolve("target/bench-build/classes")));
    List<String> command = start.submit(options);
    command.add(statement);
    Path log = start.output().resolveSibling("stderr");
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
    builder.environment().remove("SPARK_HOME");
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Process process = builder.directory(log.getParent().toFile()).start();
    String printed = process.inputReader().lines().collect(joining("\n"));
    if (process.waitFor() != 0) {
      throw new IllegalStateException("%s failed:%n%s".formatted(statement, Files.readString(log)));
    }
    return printed;
  }
}
