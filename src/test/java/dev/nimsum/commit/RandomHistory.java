package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.batch.Json;
import dev.nimsum.commit.Lake.Delivery;
import dev.nimsum.commit.Lake.Fault;
import dev.nimsum.commit.Lake.Line;
import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Plays what happens to a daily job, and keeps a model of which rows and rejects its result must
 * have. The model also says which runs must be refused, so refusing too much fails as well.
 */
final class RandomHistory {
  private static final List<String> DAYS = List.of("2026-03-01", "2026-03-02", "2026-03-03");
  private static final Pattern ID = Pattern.compile("\"row\":(?:\\{\"id\":)?\"?(\\d+)");

  /** What a run brought of a file. The days are those of its {@code --where}. */
  private record Brought(int version, Set<String> days) {}

  /** Lines of rejects, and the model's rejects when they were copied. */
  private record Copy(List<String> lines, Map<Integer, String> of) {}

  private final Random random;
  private final Path home;
  private final Lake lake;
  private final boolean hasFolders;
  private final List<Object> output;
  private final Path rejectsPlace;
  private final Supplier<List<String>> reader;
  private final List<String> log = new ArrayList<>();

  /** By id, as {@link Line#labeled}. */
  private final Map<Integer, String> rows = new TreeMap<>();

  /** By id, the row and what is wrong with it. */
  private final Map<Integer, String> rejects = new TreeMap<>();

  private final Map<Path, List<Brought>> brought = new HashMap<>();
  private final List<Copy> mendedCopies = new ArrayList<>();
  private final Map<String, Integer> outcomes = new TreeMap<>();

  /**
   * @param output the options that name it
   * @param reader gives each row of the result as {@link Line#labeled} does
   */
  RandomHistory(
      long seed, Path home, List<Object> output, Path rejectsPlace, Supplier<List<String>> reader)
      throws IOException {
    random = new Random(seed * 7919);
    hasFolders = seed % 2 == 0;
    lake = new Lake(home.resolve("lake"), random, hasFolders);
    this.home = home;
    this.output = output;
    this.rejectsPlace = rejectsPlace;
    this.reader = reader;
  }

  /** Returns how often each kind of run ended with each exit code. */
  Map<String, Integer> play(int steps) throws IOException {
    lake.deliver(DAYS.get(0));
    replace(Set.of(DAYS.get(0)), "replace", 99);
    for (int step = 0; step < steps; step++) {
      Delivery file = any(List.copyOf(lake.files.values()));
      switch (random.nextInt(10)) {
        case 0, 1 -> {
          String day = any(DAYS);
          lake.deliver(day);
          append(random.nextBoolean() ? Set.of() : Set.of(day));
        }
        case 2, 3 -> {
          lake.change(file, 0.2);
          rerun(Set.of(file.day()));
        }
        case 4 -> {
          lake.change(file, 1);
          rerun(Set.of(file.day()));
        }
        case 5 -> replace(new TreeSet<>(List.of(file.day(), any(DAYS))), "replace", 99);
        case 6 -> append(Set.of());
        case 7, 8 -> mend(copyOfRejects());
        default -> mend(mendedCopies.isEmpty() ? copyOfRejects() : any(mendedCopies));
      }
    }
    return outcomes;
  }

  private void rerun(Set<String> days) throws IOException {
    switch (random.nextInt(6)) {
      case 0 -> append(days);
      case 1 -> replace(days, "overwrite-partitions", 99);
      case 2 -> replace(days, "replace", 1);
      default -> replace(days, "replace", 99);
    }
  }

  private void append(Set<String> days) throws IOException {
    List<Delivery> fresh = new ArrayList<>();
    boolean overlaps = false;
    for (Delivery file : select(days)) {
      List<Brought> earlier = brought.getOrDefault(file.path(), List.of());
      if (earlier.isEmpty()) {
        fresh.add(file);
      } else {
        // Each file has one day, so any run that found it has brought all of it.
        overlaps |=
            days.isEmpty()
                ? earlier.stream().noneMatch(run -> run.version == file.version())
                : !earlier.contains(asBrought(file, days));
      }
    }
    List<Object> command = command(lake.root, "append", days, 0);
    if (overlaps) {
      run("append", command, Set.of(2));
      return;
    }
    Set<Integer> exits =
        new HashSet<>(fresh.isEmpty() ? Set.of(0, 3) : Set.of(bad(fresh) > 0 ? 3 : 0));
    if (!hasFolders && mayBeInOtherFiles(days)) {
      exits.add(2);
    }
    Cli.Result result = Cli.run(command.toArray());
    if (result.exit() != 2) {
      fresh.forEach(file -> bring(file, days));
    }
    int exit = check("append", command, result, exits);
    if (random.nextBoolean()) {
      run("retry", command, Set.of(exit));
    }
  }

  /** Without folders, an earlier run may have taken rows of these days from any file. */
  private boolean mayBeInOtherFiles(Set<String> days) {
    return !days.isEmpty()
        && lake.files.values().stream()
            .filter(file -> !days.contains(file.day()))
            .flatMap(file -> brought.getOrDefault(file.path(), List.of()).stream())
            .anyMatch(run -> run.days.isEmpty() || run.days.containsAll(days));
  }

  private void replace(Set<String> days, String mode, int limit) throws IOException {
    List<Delivery> files = select(days);
    boolean isPastLimit = bad(files) > limit;
    boolean isRefused = false;
    for (String day : days) {
      List<Delivery> ofDay = select(Set.of(day));
      List<String> old = rows.values().stream().filter(row -> row.contains(day)).toList();
      List<Line> good = lines(ofDay).filter(line -> line.fault() == Fault.NONE).toList();
      isRefused |= !old.isEmpty() && isPastLimit;
      isRefused |= bad(ofDay) > good.size() && old.size() > good.size();
      isRefused |=
          !mode.equals("replace")
              && old.stream()
                  .anyMatch(row -> good.stream().noneMatch(line -> row.contains(line.variant())));
    }
    if (!isRefused) {
      for (String day : days) {
        rows.values().removeIf(row -> row.contains(day));
        rejects.values().removeIf(row -> row.contains(day));
      }
      for (Delivery file : files) {
        // The same rows are back, unless the earlier run had no others.
        brought
            .getOrDefault(file.path(), new ArrayList<>())
            .removeIf(
                earlier ->
                    earlier.version != file.version()
                        || (!earlier.days.isEmpty() && days.containsAll(earlier.days)));
        bring(file, days);
      }
    }
    run(mode, command(lake.root, mode, days, limit), Set.of(isRefused ? 2 : isPastLimit ? 3 : 0));
  }

  /** With about half of the piles mended. */
  private Copy copyOfRejects() throws IOException {
    List<String> copy =
        Snapshot.linesIn(rejectsPlace).stream()
            .map(
                line ->
                    random.nextBoolean() ? line : line.replaceAll("(\"piles\":[\\[\"]+)-", "$1"))
            .toList();
    mendedCopies.add(new Copy(copy, Map.copyOf(rejects)));
    return mendedCopies.get(mendedCopies.size() - 1);
  }

  private void mend(Copy earlier) throws IOException {
    List<String> copy = earlier.lines;
    if (copy.stream().noneMatch(line -> line.contains("\"row\":{"))) {
      return;
    }
    int mended = 0;
    int stillBad = 0;
    for (String line : copy) {
      JsonNode row = Json.MAPPER.readTree(line).get("row");
      String pile = row.path("piles").toString().replaceAll("[^-\\d]", "");
      int id = idOf(line);
      // Otherwise it has been mended or replaced since.
      boolean isOpen = earlier.of.get(id).equals(rejects.get(id));
      if (isOpen && (pile.isEmpty() || pile.startsWith("-"))) {
        stillBad++;
      } else if (isOpen) {
        rejects.remove(id);
        mended++;
        rows.put(
            id,
            new Line(id, row.get("variant").asText(), Integer.parseInt(pile), Fault.NONE)
                .labeled(row.get("date").asText()));
      }
    }
    Path file = Files.write(home.resolve("mended-" + log.size() + ".jsonl"), copy);
    List<Object> command = command(file, "append", Set.of(), 99);
    int exit = run("mend", command, Set.of(mended == 0 && stillBad > 0 ? 2 : 0));
    if (random.nextBoolean()) {
      run("retry", command, Set.of(exit));
    }
  }

  private void bring(Delivery file, Set<String> days) {
    for (Line line : file.lines()) {
      if (line.fault() == Fault.NONE) {
        rows.put(line.id(), line.labeled(file.day()));
      } else {
        boolean isRaw = line.fault() == Fault.BROKEN && file.path().toString().endsWith(".csv");
        rejects.put(line.id(), line.labeled(file.day()) + (isRaw ? "|broken" : "|negative"));
      }
    }
    brought.computeIfAbsent(file.path(), first -> new ArrayList<>()).add(asBrought(file, days));
  }

  /** A file in a day's folder has the same rows under any {@code --where} that finds it. */
  private Brought asBrought(Delivery file, Set<String> days) {
    return new Brought(file.version(), hasFolders ? Set.of(file.day()) : days);
  }

  private List<Delivery> select(Set<String> days) {
    return lake.files.values().stream()
        .filter(file -> days.isEmpty() || days.contains(file.day()))
        .toList();
  }

  private static Stream<Line> lines(List<Delivery> files) {
    return files.stream().flatMap(file -> file.lines().stream());
  }

  private static long bad(List<Delivery> files) {
    return lines(files).filter(line -> line.fault() != Fault.NONE).count();
  }

  private List<Object> command(Path input, String mode, Set<String> days, int limit) {
    List<Object> command =
        new ArrayList<>(List.of("label", "--input", input, "--mode", mode, "--max-rejects", limit));
    days.forEach(day -> command.add("--where=date=" + day));
    command.addAll(output);
    return command;
  }

  private int run(String kind, List<Object> command, Set<Integer> exits) {
    return check(kind, command, Cli.run(command.toArray()), exits);
  }

  private int check(String kind, List<Object> command, Cli.Result result, Set<Integer> exits) {
    log.add(command + " ended with " + result.exit() + "\n" + result.err());
    String story = String.join("\n", log).replace("%", "%%");
    assertThat(result.exit()).as(story).isIn(exits);
    assertThat(reader.get()).as(story).containsExactlyInAnyOrderElementsOf(rows.values());
    assertThat(Snapshot.linesIn(rejectsPlace).stream().map(RandomHistory::idOf))
        .as(story)
        .containsExactlyInAnyOrderElementsOf(rejects.keySet());
    outcomes.merge(kind + " " + result.exit(), 1, Integer::sum);
    return result.exit();
  }

  private static int idOf(String reject) {
    Matcher id = ID.matcher(reject);
    assertThat(id.find()).as(reject).isTrue();
    return Integer.parseInt(id.group(1));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
