package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An old result on disk, a job that changes it, and the means to tell which of them is there. */
final class Overwrite {
  private static final int FILES = 3;
  private static final int ROWS_A_FILE = 1000;
  private static final int ROWS = FILES * ROWS_A_FILE;

  enum Shape {
    FOLDER("overwrite"),
    /** One file, with its summary beside it and its rejects in another folder. */
    FILE("overwrite"),
    APPEND("append"),
    PARTITIONS("overwrite-partitions"),
    /** One day of two, which also loses a variant and a reject. */
    REPLACE("replace");

    final String mode;

    Shape(String mode) {
      this.mode = mode;
    }

    boolean adds() {
      return !mode.equals("overwrite");
    }
  }

  enum State {
    OLD,
    NEW,
    /**
     * In mid-swap: the output is missing or lacks {@code _SUCCESS}, and the next run must restore
     * it.
     */
    ABSENT
  }

  private final Path home;
  private final Path results;
  private final String engine;
  private final Shape shape;
  private final SortedMap<String, String> old;

  Overwrite(Path home, String engine, Shape shape) throws IOException {
    this.home = Files.createDirectories(home);
    this.results = Files.createDirectory(home.resolve("results"));
    this.engine = engine;
    this.shape = shape;
    writeInput();
    String oldRows =
        "id,day,variant,piles\n-1,tue,lasker,4\n-2,tue,nim,x\n-3,mon,nim,5\n"
            + (shape == Shape.REPLACE ? "-4,mon,kayles,1\n-5,mon,nim,x\n" : "");
    Path oldInput = Files.writeString(home.resolve("old.csv"), oldRows);
    Cli.run(arguments(oldInput, "auto").toArray()).exits(0);
    old = visibleFiles();
  }

  SteppedRun start() throws Exception {
    return new SteppedRun(results, Files.createTempFile(home, "run", ".log"), job());
  }

  /** Runs the job again, as a scheduler would. */
  Cli.Result retry() {
    return Cli.run(job().toArray());
  }

  private List<String> job() {
    List<String> arguments = arguments(home.resolve("input"), engine);
    arguments.add("--mode=" + shape.mode);
    if (shape == Shape.REPLACE) {
      arguments.add("--where=day=mon");
    }
    return arguments;
  }

  /** Aims another run at the output; without {@code --overwrite} it only recovers and refuses. */
  Cli.Result runAnother(String... options) {
    List<String> arguments = arguments(home.resolve("old.csv"), "auto");
    arguments.addAll(List.of(options));
    return Cli.run(arguments.toArray());
  }

  /** Fails unless the output path is empty or holds a whole result with all that belongs to it. */
  State state() throws IOException {
    assertNoRowTwice();
    if (!Files.exists(shape == Shape.FILE ? output() : output().resolve("_SUCCESS"))) {
      return State.ABSENT;
    }
    if (visibleFiles().equals(old)) {
      return State.OLD;
    }
    checkNewRows();
    checkNewSidecars();
    return State.NEW;
  }

  /** As a reader of the whole lake would find it, who also looks into hidden folders. */
  void assertNoRowTwice() throws IOException {
    List<String> ids = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(results)) {
      paths
          .filter(path -> path.toString().endsWith(".parquet") && Files.isRegularFile(path))
          .forEach(file -> ids.addAll(query("SELECT id FROM '" + file + "'")));
    }
    assertThat(new HashSet<>(ids)).hasSameSizeAs(ids);
    assertThat(ids.contains("-3") && ids.contains("1") && shape != Shape.APPEND)
        .as("a replaced row beside its successor")
        .isFalse();
  }

  private static synchronized List<String> query(String sql) {
    return Duck.query(sql);
  }

  void assertNoLitter() throws IOException {
    try (Stream<Path> paths = Files.walk(results)) {
      assertThat(paths.map(path -> path.getFileName().toString()))
          .noneMatch(name -> name.startsWith(".") || name.equals("_temporary"));
    }
  }

  private Path output() {
    return results.resolve(shape == Shape.FILE ? "out.parquet" : "out");
  }

  private List<String> arguments(Path input, String engine) {
    List<String> arguments =
        new ArrayList<>(List.of("label", "--engine", engine, "--max-rejects", "100"));
    arguments.addAll(List.of("--input", input.toString(), "--output", output().toString()));
    if (shape == Shape.FILE) {
      arguments.addAll(List.of("--rejects", results.resolve("bad/rows.jsonl").toString()));
    } else {
      arguments.add("--partition-by=" + (shape == Shape.REPLACE ? "day,variant" : "variant"));
    }
    return arguments;
  }

  /** Row i is the Nim position (i mod 7, i mod 5), or a staircase; every hundredth row is bad. */
  private void writeInput() throws IOException {
    Path input = Files.createDirectory(home.resolve("input"));
    for (int file = 0; file < FILES; file++) {
      query(
          """
    COPY (SELECT i AS id, 'mon' AS day, if(i %% 3 = 0, 'staircase', 'nim') AS variant,
                 [if(i %% 100 = 0, -1, i %% 7), i %% 5] AS piles
          FROM range(%d, %d) t(i)) TO '%s/%d.parquet'
    """
              .formatted(file * ROWS_A_FILE, (file + 1) * ROWS_A_FILE, input, file));
    }
  }

  private void checkNewRows() {
    List<String> expected =
        new ArrayList<>(
            switch (shape) {
              case APPEND -> List.of("-3:5", "-1:3");
              case PARTITIONS, REPLACE -> List.of("-1:3");
              default -> List.of();
            });
    IntStream.range(0, ROWS)
        .filter(id -> id % 100 != 0)
        .forEach(id -> expected.add(id + ":" + (id % 3 == 0 ? id % 7 : (id % 7) ^ (id % 5))));
    assertThat(
            query("SELECT id || ':' || grundy FROM " + Duck.scan(output()) + " ORDER BY id::INT"))
        .isEqualTo(expected);
  }

  private void checkNewSidecars() throws IOException {
    ObjectMapper json = new ObjectMapper();
    Map<String, String> files = visibleFiles();
    List<Integer> rejected = new ArrayList<>();
    for (Map.Entry<String, String> file : files.entrySet()) {
      if (file.getKey().endsWith(".jsonl")) {
        for (String line : file.getValue().lines().toList()) {
          rejected.add(json.readTree(line).get("row").get("id").asInt());
        }
      }
    }
    assertThat(rejected.remove(Integer.valueOf(-2)))
        .as("the old reject is kept")
        .isEqualTo(shape.adds());
    assertThat(files.keySet())
        .filteredOn(name -> name.contains("_runs/"))
        .hasSize(shape.adds() ? 2 : 0);
    assertThat(rejected)
        .isEqualTo(IntStream.range(0, ROWS).filter(id -> id % 100 == 0).boxed().toList());
    JsonNode summary =
        json.readTree(
            files.get(shape == Shape.FILE ? "out.parquet.summary.json" : "out/_summary.json"));
    assertThat(summary.get("rows_read").asInt()).isEqualTo(ROWS);
    assertThat(summary.get("rows_rejected").asInt()).isEqualTo(rejected.size());
  }

  private SortedMap<String, String> visibleFiles() throws IOException {
    SortedMap<String, String> files = Snapshot.of(results);
    files.keySet().removeIf(name -> name.contains(Workspace.PREFIX));
    return files;
  }
}
