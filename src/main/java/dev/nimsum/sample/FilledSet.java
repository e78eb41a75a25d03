package dev.nimsum.sample;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.game.SetParams;
import dev.nimsum.play.TakeSet;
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

/** Thorough rows, and after them the tests that fill a problem's limits. */
final class FilledSet extends DataSet {
  /** A test with fewer piles slows no solver down that the other rows would not. */
  private static final int LEAST_PILES = 100;

  private static final int DRAWS_OF_PARAMS = 64;
  private static final int TRIES = 12;
  private static final int MOST_TRIES = 1000;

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
        .forEach(family -> plan(heaviest(family), limits));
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

  /** Of some draws of the params, the one that makes the largest cases. */
  private Space heaviest(Family family) {
    SeededDice dice = new SeededDice();
    dice.restart(seed, -1, family.first.size());
    Comparator<Space> weight =
        Comparator.<Space>comparingLong(space -> space.piles().max())
            .thenComparingLong(space -> space.size().max())
            .thenComparingLong(space -> params(space).count())
            .thenComparingDouble(space -> params(space).asDoubleStream().sum());
    List<Space> drawn =
        IntStream.range(0, family.varies() ? DRAWS_OF_PARAMS : 1)
            .mapToObj(draw -> family.draw(dice))
            .sorted(weight.reversed())
            .toList();
    // Some params may leave no case that keeps to the requirements.
    return drawn.stream()
        .filter(space -> drawValid(new Draft(space), PlainPattern.WON, (int) space.piles().min()))
        .findFirst()
        .orElse(drawn.get(0));
  }

  private static LongStream params(Space space) {
    return space.columns().values().stream().flatMapToLong(LongStream::of);
  }

  private void plan(Space space, TestLimits limits) {
    if (space.piles().max() == 0) {
      return;
    }
    String set = space.game().takeSet() == TakeSet.FINITE ? space.listedParams() : null;
    LongStream params = limits.listsSet() && set != null ? SetParams.members(set) : params(space);
    TestLimits.CaseSize size =
        new TestLimits.CaseSize(
            (int) space.piles().min(),
            (int) space.piles().max(),
            space.step(),
            params.limit(TestLimits.MOST_NUMBERS).count());
    Lengths longest = limits.longest(size);
    if (longest.piles() < LEAST_PILES) {
      return;
    }
    List<PilePattern> trees = space.trees();
    List<PilePattern> patterns = new ArrayList<>(List.of(PlainPattern.values()));
    if (!trees.isEmpty()) {
      patterns.retainAll(List.of(PlainPattern.WON, PlainPattern.LOST));
      patterns.addAll(trees);
    }
    // A solver that is slow on one pattern of long cases must get nothing else.
    if (longest.cases() < size.most()) {
      patterns.forEach(pattern -> plans.add(new Plan(space, longest, List.of(pattern))));
    } else {
      plans.add(new Plan(space, longest, patterns));
    }
    Lengths most = limits.most(size);
    if (most.cases() > longest.cases()) {
      plans.add(new Plan(space, most, patterns));
    }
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
