package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.commit.Overwrite.Shape;
import dev.nimsum.commit.Overwrite.State;
import dev.nimsum.commit.SteppedRun.Step;
import dev.nimsum.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kills, interrupts and races real processes while they change a result. */
class FaultsIT {
  private static final int KILLED = 128 + 9;
  private static final int TERMINATED = 128 + 15;

  @TempDir Path home;

  /** The launcher's first job starts further JVMs, which must not meet the debugger. */
  @BeforeAll
  static void letTheLauncherPrepare() throws Exception {
    new ProcessBuilder("jobs/nimsum", "label")
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start()
        .waitFor();
  }

  @Test
  void aFolderKilledBetweenItsTwoRenamesIsRestored() throws Exception {
    assertThat(killAndRecover("sql", Shape.FOLDER, step -> step.renames("/new/0")))
        .isEqualTo(State.ABSENT);
  }

  @Test
  void aFileIsRestoredWithItsSidecarsEvenIfTheRestoringRunIsKilled() throws Exception {
    Overwrite job = new Overwrite(home, "columnar", Shape.FILE);
    kill(job, step -> step.renames("/new/3"));
    kill(job, step -> step.renames("/old/2"));
    assertThat(recover(job)).isEqualTo(State.ABSENT);
  }

  @Test
  void partitionsThatAreHalfSwappedAreRestored() throws Exception {
    assertThat(killAndRecover("columnar", Shape.PARTITIONS, step -> step.renames("/new/3")))
        .isEqualTo(State.ABSENT);
  }

  @ParameterizedTest
  @CsvSource({"/new/1, ABSENT", "/journal, OLD"})
  void aKilledAppendIsRetried(String renamed, State left) throws Exception {
    assertThat(killAndRecover("columnar", Shape.APPEND, step -> step.renames(renamed)))
        .isEqualTo(left);
  }

  /** As with a table, no later run finds this one's scratch folder. */
  @Test
  void earlierRejectsAreRestoredThoughTheResultHasNoPath() throws Exception {
    Path input = Files.writeString(home.resolve("in.csv"), "variant,pile\nnim,1\nnim,x\n");
    Path results = Files.createDirectory(home.resolve("results"));
    Path rejects = Files.writeString(results.resolve("bad.jsonl"), "earlier");
    List<String> job = List.of("label", "--input=" + input, "--output=-", "--rejects=" + rejects);
    List<String> replacing = Stream.concat(job.stream(), Stream.of("--overwrite")).toList();
    try (SteppedRun run = new SteppedRun(results, home.resolve("log"), replacing)) {
      assertThat(run.runTo(step -> step.renames("/new/0"))).as(run.log()).isNotNull();
      assertThat(run.kill()).isEqualTo(KILLED);
    }
    assertThat(Cli.run(job.toArray()).exits(2).err()).contains("restored");
    assertThat(rejects).hasContent("earlier");
  }

  @Test
  void aSecondRunIsRefusedWhileTheFirstGoesOn() throws Exception {
    Overwrite job = new Overwrite(home, "columnar", Shape.FOLDER);
    try (SteppedRun first = job.start()) {
      assertThat(first.runTo(step -> step.renames("/new/0"))).as(first.log()).isNotNull();
      Cli.Result second = job.runAnother("--overwrite");
      assertThat(second.exit()).isEqualTo(5);
      assertThat(second.err()).contains("another run is writing");
      assertThat(first.finish()).as(first.log()).isZero();
    }
    assertThat(job.state()).isEqualTo(State.NEW);
    job.assertNoLitter();
  }

  @Test
  void anInterruptedRunCleansUp() throws Exception {
    Overwrite job = new Overwrite(home, "columnar", Shape.FILE);
    try (SteppedRun run = job.start()) {
      assertThat(run.runTo(step -> step.path().endsWith("~parquet"))).as(run.log()).isNotNull();
      assertThat(run.interrupt()).isEqualTo(TERMINATED);
      assertThat(run.log()).doesNotContain("\tat ");
    }
    assertThat(job.state()).isEqualTo(State.OLD);
    job.assertNoLitter();
  }

  @ParameterizedTest
  @CsvSource({
    "columnar, FOLDER",
    "sql, FILE",
    "columnar, APPEND",
    "columnar, PARTITIONS",
    "columnar, REPLACE"
  })
  @EnabledIfSystemProperty(named = "faults", matches = "all", disabledReason = "takes minutes")
  void aRunKilledAtAnyMomentLosesNothing(String engine, Shape shape) throws Exception {
    List<Callable<State>> kills = new ArrayList<>();
    for (Step moment : moments(new Overwrite(home.resolve("rehearsal"), engine, shape))) {
      kills.add(() -> killAndRecover(engine, shape, step -> step.number() == moment.number()));
    }
    ExecutorService pool = Executors.newFixedThreadPool(2);
    try {
      List<State> states = new ArrayList<>();
      for (Future<State> state : pool.invokeAll(kills)) {
        states.add(state.get());
      }
      System.out.printf("%s: %d kills left %s%n", shape, states.size(), states);
      assertThat(states).contains(State.values());
    } finally {
      pool.shutdown();
    }
  }

  /** Every step of the swap, some spread over the writing, and one in the clearing up. */
  private static List<Step> moments(Overwrite rehearsal) throws Exception {
    List<Step> steps = new ArrayList<>();
    try (SteppedRun run = rehearsal.start()) {
      for (Step step; (step = run.runTo(any -> true)) != null; ) {
        steps.add(step);
        rehearsal.assertNoRowTwice();
      }
      assertThat(run.finish()).as(run.log()).isZero();
    }
    assertThat(rehearsal.state()).isEqualTo(State.NEW);
    List<Step> journal = steps.stream().filter(step -> step.path().endsWith("/journal")).toList();
    int swapStart = journal.stream().filter(step -> step.renames("")).findFirst().get().number();
    int swapEnd = journal.get(journal.size() - 1).number();
    List<Step> moments = new ArrayList<>();
    for (int fifth = 1; fifth < 5; fifth++) {
      moments.add(steps.get(swapStart * fifth / 5));
    }
    moments.addAll(steps.subList(swapStart, swapEnd + 1));
    moments.add(steps.get((swapEnd + steps.size()) / 2));
    return moments;
  }

  private State killAndRecover(String engine, Shape shape, Predicate<Step> moment)
      throws Exception {
    Overwrite job = new Overwrite(Files.createTempDirectory(home, "kill"), engine, shape);
    kill(job, moment);
    if (shape != Shape.APPEND) {
      return recover(job);
    }
    State left = job.state();
    for (int retry = 0; retry < 2; retry++) {
      job.retry().exits(0);
      assertThat(job.state()).isEqualTo(State.NEW);
      job.assertNoLitter();
    }
    return left;
  }

  private static void kill(Overwrite job, Predicate<Step> moment) throws Exception {
    try (SteppedRun run = job.start()) {
      assertThat(run.runTo(moment)).as(run.log()).isNotNull();
      assertThat(run.kill()).isEqualTo(KILLED);
    }
  }

  /** Returns what the kill left, after checking what the next run makes of it. */
  private static State recover(Overwrite job) throws Exception {
    State left = job.state();
    Cli.Result next = job.runAnother();
    assertThat(next.err()).contains("an earlier run", "add --overwrite");
    if (left == State.ABSENT) {
      assertThat(next.err()).contains("restored");
    }
    assertThat(job.state()).isEqualTo(left == State.NEW ? State.NEW : State.OLD);
    job.assertNoLitter();
    return left;
  }
}
