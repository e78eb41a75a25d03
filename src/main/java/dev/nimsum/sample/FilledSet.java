package dev.nimsum.sample;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.game.SetParams;
import dev.nimsum.sample.stress.FullTest;
import dev.nimsum.sample.stress.Lengths;
import dev.nimsum.sample.stress.PilePattern;
import dev.nimsum.sample.stress.PlainPattern;
import dev.nimsum.sample.stress.TestLimits;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Thorough rows, and after them the tests that fill a problem's limits. */
final class FilledSet extends DataSet {
  /** A test with fewer piles slows no solver down that the other rows would not. */
  private static final int LEAST_PILES = 100;

  private static final int DRAWS_OF_PARAMS = 64;
  private static final int TRIES = 12;
  private static final int MOST_TRIES = 1000;

  private static final Comparator<Space> LARGEST_FIRST =
      Comparator.<Space>comparingLong(space -> space.piles().max())
          .thenComparingLong(space -> space.size().max())
          .thenComparingLong(space -> params(space).count())
          .thenComparingDouble(space -> params(space).asDoubleStream().sum())
          .reversed();

  /** All its cases have the same params, so that any layout can hold them. */
  private record Plan(Space space, Lengths lengths, List<PilePattern> patterns)
      implements Serializable {}

  private final DataSet others;
  private final long seed;
  private final List<Plan> plans = new ArrayList<>();
  private final List<FullTest> tests = new ArrayList<>();
  private final long rows;

  FilledSet(DataSet others, SampleRequest request, TestLimits limits) {
    super(others.families);
    this.others = others;
    seed = SeededDice.mix(request.seed(), -1);
    families.stream()
        .filter(family -> !family.first.isPlayed())
        .forEach(family -> plan(family, limits));
    long added = plans.stream().mapToLong(plan -> plan.lengths.cases()).sum();
    // What was promised of the rows holds only if none of them gives way.
    boolean fits =
        !request.distinct()
            && request.losingShare() == null
            && others.rows() - added >= Math.max(added, families.size());
    long start = fits ? others.rows() - added : others.rows();
    rows = start + added;
    for (Plan plan : plans) {
      String kind = plan.patterns.size() == 1 ? plan.patterns.get(0).words() : "mixed";
      tests.add(FullTest.of(tests.size() + 1, start, plan.lengths, kind));
      start += plan.lengths.cases();
    }
  }

  private void plan(Family family, TestLimits limits) {
    SeededDice dice = new SeededDice();
    dice.restart(seed, -1, family.first.size());
    List<Space> drawn =
        IntStream.range(0, family.varies() ? DRAWS_OF_PARAMS : 1)
            .mapToObj(draw -> family.draw(dice))
            .sorted(LARGEST_FIRST)
            .toList();
    Space large = firstUsable(drawn);
    if (large.piles().max() == 0) {
      return;
    }
    Lengths longest = limits.longest(caseSize(large, limits));
    if (longest.piles() < LEAST_PILES) {
      return;
    }
    // A solver that is slow on one pattern of long cases must get nothing else.
    if (longest.cases() < large.piles().max()) {
      patterns(large).forEach(pattern -> plans.add(new Plan(large, longest, List.of(pattern))));
    } else {
      plans.add(new Plan(large, longest, patterns(large)));
    }
    // Under a requirement such as K <= n, large params leave no short case.
    Space small =
        firstUsable(
            drawn.stream()
                .filter(space -> space.piles().max() > 0)
                .sorted(Comparator.comparingLong(space -> Math.max(1, space.piles().min())))
                .toList());
    Lengths most = limits.most(caseSize(small, limits));
    if (most.cases() > longest.cases()) {
      plans.add(new Plan(small, most, patterns(small)));
    }
  }

  /** Some params may leave no case that keeps to the requirements. */
  private static Space firstUsable(List<Space> spaces) {
    return spaces.stream()
        .filter(space -> drawValid(new Draft(space), PlainPattern.WON, (int) space.piles().min()))
        .findFirst()
        .orElse(spaces.get(0));
  }

  private static LongStream params(Space space) {
    return space.columns().values().stream().flatMapToLong(LongStream::of);
  }

  private static TestLimits.CaseSize caseSize(Space space, TestLimits limits) {
    String set = space.listedSet();
    LongStream params = limits.listsSet() && set != null ? SetParams.members(set) : params(space);
    return new TestLimits.CaseSize(
        (int) space.piles().min(),
        (int) space.piles().max(),
        space.step(),
        params.limit(TestLimits.MOST_NUMBERS).count());
  }

  private static List<PilePattern> patterns(Space space) {
    List<PilePattern> trees = space.trees();
    return trees.isEmpty()
        ? List.of(PlainPattern.values())
        : Stream.concat(Stream.of(PlainPattern.WON, PlainPattern.LOST), trees.stream()).toList();
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  public List<FullTest> fullTests() {
    return tests;
  }

  @Override
  void fill(Draft row, long id) {
    for (int i = tests.size() - 1; i >= 0; i--) {
      if (id >= tests.get(i).start()) {
        Plan plan = plans.get(i);
        int index = (int) (id - tests.get(i).start());
        row.use(plan.space);
        row.dice.restart(seed + i, index, plan.space.size());
        draw(row, plan.patterns.get(index % plan.patterns.size()), plan.lengths.of(index));
        return;
      }
    }
    others.fill(row, id);
  }

  private static void draw(Draft row, PilePattern pattern, int length) {
    Boolean isLost = pattern.isLost();
    for (int tries = 0; isLost != null && tries < TRIES; tries++) {
      row.drawAs(pattern, length);
      if (isLost) {
        row.steer(true);
      }
      if (row.settlesAs(isLost) && row.count <= length) {
        return;
      }
    }
    if (!drawValid(row, pattern, length)) {
      throw Refusal.PAST_LIMIT.because(
          "%s has no valid case of up to %s piles, or too few to fill a test with them; let %s start higher",
          row.space.describe(), length, Setting.PILES);
    }
  }

  /** With any outcome. If it must, it gives up the pattern, and then more and more of the piles. */
  private static boolean drawValid(Draft row, PilePattern pattern, int length) {
    long least = row.space.piles().min();
    long count = length;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      count = tries < TRIES ? count : (least + count) / 2;
      row.drawAs(tries == 0 ? pattern : PlainPattern.WON, row.space.fitting(count));
      if ((row.legalize() || row.isAllowed()) && row.count <= length) {
        return true;
      }
    }
    return false;
  }
}
