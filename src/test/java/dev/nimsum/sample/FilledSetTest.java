package dev.nimsum.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.game.Gallery;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.sample.require.Operand;
import dev.nimsum.sample.require.Requirements;
import dev.nimsum.sample.require.Term;
import dev.nimsum.sample.stress.FullTest;
import dev.nimsum.sample.stress.Lengths;
import dev.nimsum.sample.stress.TestLimits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FilledSetTest {
  private static final int ANY = Integer.MAX_VALUE;

  /** Edges from 1, each of which hangs the next node from an earlier one. */
  private static final String EDGES =
      """
      void position(long[] edges) {}

      long[] legalize(long[] edges) {
        for (int i = 0; i + 1 < edges.length; i += 2) {
          edges[i] = i / 2 + 2;
          edges[i + 1] = Math.floorMod(edges[i + 1] - 1, i / 2 + 1) + 1;
        }
        return edges;
      }
      """;

  private Rulebook rulebook = new Rulebook();

  @Test
  void testsKeepToAnyLimitsAndLeaveNoRoom() {
    Random random = new Random(3);
    for (int round = 0; round < 20_000; round++) {
      int step = random.nextInt(1, 4);
      int least = random.nextInt(6);
      int most = least + step * random.nextInt(least == 0 ? 1 : 0, 20);
      TestLimits limits = new TestLimits(most + random.nextInt(200), random.nextInt(1, 60), false);
      TestLimits.CaseSize size = new TestLimits.CaseSize(least, most, step, 0);
      int some = least == 0 ? step : least;
      for (Lengths test : List.of(limits.longest(size), limits.most(size))) {
        int[] lengths = IntStream.range(0, test.cases()).map(test::of).toArray();
        assertThat(lengths).hasSizeBetween(1, limits.cases());
        assertThat(IntStream.of(lengths).allMatch(n -> n >= some && n <= most)).isTrue();
        assertThat(IntStream.of(lengths).allMatch(n -> (n - least) % step == 0)).isTrue();
        long left = limits.piles() - IntStream.of(lengths).sum();
        assertThat(left).isNotNegative();
        assertThat(left < Math.max(some, step) || lengths.length == limits.cases()).isTrue();
        assertThat(left < step || IntStream.of(lengths).allMatch(n -> n == most)).isTrue();
      }
      assertThat(limits.longest(size).of(0)).isEqualTo(most);
      assertThat(limits.most(size).cases())
          .isEqualTo(Math.min(limits.cases(), limits.piles() / some));
    }
  }

  @Test
  void thereAreHugeCasesOfEachKindAndManySmallOnes() {
    DataSet set =
        plan("nim", 5000, 1, 2000, 1, 1_000_000_000, "").filling(new TestLimits(2000, 300, false));
    assertThat(set.rows()).isEqualTo(5000);
    List<List<long[]>> tests = fullTests(set);
    assertThat(tests).allMatch(test -> test.stream().mapToInt(piles -> piles.length).sum() == 2000);
    assertThat(tests.remove(tests.size() - 1)).hasSize(300);
    assertThat(tests).allMatch(test -> test.size() == 1);
    assertThat(tests.stream().map(test -> test.get(0)))
        .allMatch(
            piles -> LongStream.of(piles).allMatch(pile -> pile >= 1 && pile <= 1_000_000_000))
        .anyMatch(piles -> LongStream.of(piles).allMatch(pile -> pile == 1_000_000_000))
        .anyMatch(piles -> isDistinct(piles) && xor(piles) == 0)
        .anyMatch(piles -> isDistinct(piles) && xor(piles) != 0 && isAscending(piles))
        .anyMatch(
            piles -> isDistinct(piles) && isAscending(LongStream.of(piles).map(n -> -n).toArray()));
  }

  @Test
  void theOtherRowsStayAndGiveWayOnlyIfHalfAreLeft() {
    TestLimits limits = new TestLimits(600, ANY, false);
    for (int rows : new int[] {1000, 2000}) {
      DataSet plain = plan("nim", rows, 1, 600, 0, 99, "");
      DataSet filled = plain.filling(limits);
      assertThat(filled.rows()).isEqualTo(rows == 1000 ? 1607 : 2000);
      assertThat(rows(filled, 0, 1000)).containsExactlyElementsOf(rows(plain, 0, 1000));
      assertThat(filled.filling(limits)).isSameAs(filled);
    }
    assertThat(plan("nim", 2000, 1, 600, 0, 99, "half").filling(limits).looseRows())
        .isEqualTo(2000);
  }

  @Test
  void smallLimitsNeedNoTestsAndHugeOnesAreCut() {
    assertThat(plan("nim", 9, 1, 10, 0, 9, "").filling(new TestLimits(99, ANY, false)).fullTests())
        .isEmpty();
    TestLimits vast = new TestLimits(Long.MAX_VALUE, ANY, true);
    assertThat(plan("subtraction:1..99", 9, 1, 1, 0, 9, "").filling(vast).fullTests())
        .map(FullTest::cases)
        .containsExactly(10_000);
  }

  @Test
  void testsKeepToRequirementsAndStillFillTheLimits() {
    List<Operand> names =
        List.of(
            new Operand("pile", Term.PILES, true),
            new Operand("n", new Term.Count(Term.PILES, 0, 1), false),
            Operand.column("K", false));
    var shape =
        new SampleRequest.Shape(
            new Range(1, 500),
            new Range(1, 600),
            List.of(),
            1,
            List.of(Param.parse("K=1..500")),
            List.of(),
            Requirements.parse(List.of("sorted(pile)", "distinct(pile)", "K <= n"), names, null));
    DataSet set =
        DataSetTest.plan(rulebook, "moore:{K}", 9, shape, "thorough")
            .filling(new TestLimits(1000, ANY, false));
    assertThat(fullTests(set))
        .allMatch(test -> test.stream().mapToInt(piles -> piles.length).sum() == 1000)
        .allMatch(test -> test.stream().allMatch(piles -> isDistinct(piles) && isAscending(piles)))
        .map(List::size)
        .containsOnly(2, 1000);
    DataSet.Row row = set.new Row();
    for (long id = 0; id < set.rows(); id++) {
      row.moveTo(id);
      assertThat(Objects.requireNonNull(row.columns().get("k"))[0])
          .isLessThanOrEqualTo(row.count());
    }
  }

  @Test
  void treesHaveEachShapeAtTheLargestSize() {
    rulebook = new Rulebook(UserRules.NONE.withGame("tree", Gallery.file("tree")));
    DataSet set = plan("tree", 600, 1, 120, 0, 120, "");
    List<long[]> full =
        fullTests(set.filling(new TestLimits(120, 1, false))).stream()
            .map(test -> test.get(0))
            .toList();
    for (List<long[]> trees : List.of(rows(set, 0, 600), full)) {
      assertThat(shapes(trees.stream().filter(parents -> parents.length == 120).toList()))
          .containsExactlyInAnyOrder("path", "star", "caterpillar", "other");
    }
  }

  @Test
  void soHaveTreesThatAreListsOfEdges() {
    rulebook = new Rulebook(UserRules.NONE.withGame("edges", RuleFile.compile("edges", EDGES)));
    DataSet set = plan("edges", 9, 200, 200, 1, 101, "").filling(new TestLimits(200, 1, false));
    List<long[]> trees = new ArrayList<>();
    for (List<long[]> test : fullTests(set)) {
      trees.add(IntStream.range(0, 100).mapToLong(i -> test.get(0)[2 * i + 1] - 1).toArray());
    }
    assertThat(shapes(trees)).containsExactlyInAnyOrder("path", "star", "caterpillar", "other");
  }

  @Test
  void otherGamesWithLegalizeHaveNoTrees() {
    for (String name : List.of("chomp", "silver-dollar")) {
      rulebook = new Rulebook(UserRules.NONE.withGame(name, Gallery.file(name)));
      assertThat(plan(name, 1, 1, 5, 0, 6, "").families.get(0).first.trees()).isEmpty();
    }
  }

  /** A caterpillar is a path once its leaves are gone. */
  private static Set<String> shapes(List<long[]> trees) {
    return trees.stream()
        .map(
            parents -> {
              int[] children = new int[parents.length + 1];
              int[] innerChildren = new int[parents.length + 1];
              LongStream.of(parents).forEach(parent -> children[(int) parent]++);
              for (int node = 1; node <= parents.length; node++) {
                innerChildren[(int) parents[node - 1]] += Math.min(1, children[node]);
              }
              long inner = IntStream.of(children).filter(count -> count > 0).count();
              boolean hasSpine = IntStream.of(innerChildren).allMatch(count -> count <= 1);
              return inner == parents.length
                  ? "path"
                  : inner == 1 ? "star" : hasSpine && inner > 30 ? "caterpillar" : "other";
            })
        .collect(Collectors.toSet());
  }

  private DataSet plan(
      String variant, int rows, int fewest, int most, long least, long largest, String flags) {
    var shape = new SampleRequest.Shape(new Range(fewest, most), new Range(least, largest));
    return DataSetTest.plan(rulebook, variant, rows, shape, "thorough " + flags);
  }

  private static List<List<long[]>> fullTests(DataSet set) {
    return set.fullTests().stream()
        .map(test -> rows(set, test.start(), test.end()))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static List<long[]> rows(DataSet set, long start, long end) {
    DataSet.Row row = set.new Row();
    List<long[]> rows = new ArrayList<>();
    for (long id = start; id < end; id++) {
      row.moveTo(id);
      rows.add(Arrays.copyOf(row.piles(), row.count()));
    }
    return rows;
  }

  private static long xor(long[] piles) {
    return LongStream.of(piles).reduce(0, (one, other) -> one ^ other);
  }

  private static boolean isDistinct(long[] piles) {
    return LongStream.of(piles).distinct().count() == piles.length;
  }

  private static boolean isAscending(long[] piles) {
    return Arrays.equals(piles, LongStream.of(piles).sorted().toArray());
  }
}
