package dev.nimsum.game.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Gallery;
import dev.nimsum.game.Labels;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.sample.DataSet;
import dev.nimsum.sample.Range;
import dev.nimsum.sample.SampleRequest;
import dev.nimsum.solve.Limits;
import dev.nimsum.solve.Scrutiny;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Labels thorough rows of full size with wrong formulas, as a job does. One in ten of them is
 * tried, or all with {@code -Dformulas=all}.
 */
class FormulaMutantsIT {
  private static final boolean ALL = "all".equals(System.getProperty("formulas"));
  private static final long FULL = 1_000_000_000_000_000_000L;

  /** A slip is out of sight only if it takes more steps than this to see it on a row. */
  private static final long STEPS_IN_SIGHT = 1 << 18;

  private static final int ROWS_EXPLAINED = 40;

  /** The rows are drawn for the {@code variants}, of which {@code g} is the file's game. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Subject(Path file, int rows, long mostPiles, long size, String... variants) {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Drawn(String variant, long[] piles, long value) {}

  private enum Fate {
    REFUSED,
    NO_WRONG_VALUE,
    OUT_OF_SIGHT,
    MISSED
  }

  private static final List<Subject> SUBJECTS =
      List.of(
          // Its formula divides up to the root, so steering rows to a loss would take minutes.
          new Subject(Gallery.path("divisors"), 200, 2, 10_000_000_000L, "nim"),
          new Subject(Gallery.path("euclid"), 1000, 4, FULL, "g"),
          new Subject(Gallery.path("mock-turtles"), 1000, 4, FULL, "g"),
          new Subject(Gallery.path("silver-dollar"), 1000, 10, FULL, "g"),
          new Subject(Gallery.path("tree"), 300, 200, 200, "g"),
          new Subject(Path.of("jobs/examples/problems/pairs/pairs.rules"), 1000, 4, FULL, "g"),
          new Subject(
              Gallery.path("take-range"),
              1000,
              4,
              FULL,
              "g:2,5",
              "g:700,5000",
              "g:3000000,3000007"),
          new Subject(
              Gallery.path("one-two-k"), 1000, 4, FULL, "g:4", "g:33", "g:6000", "g:999999999"));

  @Test
  void noRightFormulaIsRefusedAndNoWrongOneLabelsARowUnseen() throws IOException {
    Map<Fate, List<String>> fates = new EnumMap<>(Fate.class);
    Stream.of(Fate.values()).forEach(fate -> fates.put(fate, new ArrayList<>()));
    for (Subject subject : SUBJECTS) {
      String text = Files.readString(subject.file);
      List<Drawn> rows = rows(subject, rulebook(RuleFile.compile("right", text)));
      List<Mutants.Mutant> all = Mutants.of(text);
      List<Mutants.Mutant> tried =
          IntStream.range(0, all.size())
              .filter(i -> ALL || i % 10 == 4)
              .mapToObj(all::get)
              .toList();
      List<Fate> found = tried.parallelStream().map(mutant -> fate(text, mutant, rows)).toList();
      for (int i = 0; i < tried.size(); i++) {
        fates.get(found.get(i)).add(subject.file.getFileName() + ": " + tried.get(i).slip());
      }
    }
    fates.forEach(
        (fate, slips) ->
            System.out.printf(
                "%s: %s%n%s",
                fate,
                slips.size(),
                fate == Fate.REFUSED || !ALL ? "" : String.join("\n", slips).indent(2)));
    assertThat(fates.get(Fate.MISSED)).isEmpty();
    assertThat(fates.get(Fate.REFUSED)).hasSizeGreaterThanOrEqualTo(ALL ? 100 : 10);
  }

  private static Rulebook rulebook(RuleFile file) {
    return new Rulebook(UserRules.NONE.withGame("g", file));
  }

  /** The right formula must pass on each of them, and not just on a share. */
  private static List<Drawn> rows(Subject subject, Rulebook right) {
    SampleRequest request =
        new SampleRequest(
            List.of(subject.variants),
            ALL ? subject.rows : subject.rows / 4,
            1,
            new SampleRequest.Shape(new Range(1, subject.mostPiles), new Range(0, subject.size)),
            false,
            null,
            new SampleRequest.Style(false, true, false),
            false,
            null);
    DataSet set = DataSet.plan(request, right, round -> List.of());
    DataSet.Row row = set.new Row();
    List<Drawn> rows = new ArrayList<>();
    for (long id = 0; id < set.rows(); id++) {
      row.moveTo(id);
      long[] piles = Arrays.copyOf(row.piles(), row.count());
      Game game = right.find("g", row.game().params());
      rows.add(new Drawn(game.toString(), piles, Labels.of(game, piles, 0).value()));
    }
    return rows;
  }

  private static Fate fate(String right, Mutants.Mutant mutant, List<Drawn> rows) {
    RuleFile file = RuleFile.compile("mutant", mutant.text());
    if (rows.stream().allMatch(row -> givesNoOtherValue(calls(file, row), row))) {
      return Fate.NO_WRONG_VALUE;
    }
    Rulebook rules = rulebook(file);
    List<Drawn> wrong = new ArrayList<>();
    for (Drawn row : rows) {
      try {
        Label label =
            new BatchOfOne(Scrutiny.SOME_ROWS)
                .label(rules.find(row.variant, null), row.piles, 0, row.piles.length);
        if (label.value() != row.value) {
          wrong.add(row);
        }
      } catch (UsageException | Rejection refusal) {
        return Fate.REFUSED;
      }
    }
    RuleFile truth = RuleFile.compile("right", right);
    return wrong.stream()
            .sorted(Comparator.comparingLong(row -> Arrays.stream(row.piles).max().orElse(0)))
            .limit(ROWS_EXPLAINED)
            .allMatch(row -> isOutOfSight(calls(file, row), calls(truth, row), row.piles))
        ? Fate.OUT_OF_SIGHT
        : Fate.MISSED;
  }

  /** One that fails or never returns labels no row, and so does not count as a wrong formula. */
  private static boolean givesNoOtherValue(RuleCalls mutant, Drawn row) {
    long[] value = {row.value};
    try {
      Meter.ofThisThread().ration(STEPS_IN_SIGHT * 4, () -> value[0] = valueOf(mutant, row.piles));
    } catch (UsageException failure) {
      return true;
    }
    return value[0] == row.value;
  }

  private static RuleCalls calls(RuleFile file, Drawn row) {
    String[] halves = row.variant.split(":", -1);
    long[] params =
        halves.length == 1
            ? new long[0]
            : Stream.of(halves[1].split(",", -1)).mapToLong(Long::parseLong).toArray();
    return new RuleCalls(file, "g", params, Limits.DEFAULT.maxPositions());
  }

  /** Whether each wrong part has too many moves to list, and none listed has the same value. */
  private static boolean isOutOfSight(RuleCalls mutant, RuleCalls truth, long[] piles) {
    boolean isWhole = mutant.parts().isWhole();
    int width = mutant.parts().lengthIn(piles.length);
    for (int at = 0; at < piles.length; at += width) {
      long[] part = Arrays.copyOfRange(piles, at, at + width);
      long value = mutant.formula(part);
      if (value == truth.formula(part)) {
        continue;
      }
      List<long[]> options = new ArrayList<>();
      Runnable listing =
          () -> mutant.list(part, (option, count) -> options.add(Arrays.copyOf(option, count)));
      if (Meter.ofThisThread().ration(STEPS_IN_SIGHT, listing) >= 0
          || (!(isWhole && value != 0)
              && options.stream().anyMatch(option -> valueOf(mutant, option) == value))) {
        return false;
      }
    }
    return true;
  }

  private static long valueOf(RuleCalls calls, long[] option) {
    int width = calls.parts().lengthIn(option.length);
    long value = 0;
    for (int at = 0; at < option.length; at += width) {
      value ^= calls.formula(Arrays.copyOfRange(option, at, at + width));
    }
    return value;
  }
}
