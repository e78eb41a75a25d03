package dev.nimsum.sample;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.play.Game;
import dev.nimsum.sample.stress.FullTest;
import dev.nimsum.sample.stress.TestLimits;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rows of a request, any of which can be made from its id alone. */
public abstract class DataSet implements Serializable {
  final List<Family> families;

  DataSet(List<Family> families) {
    this.families = families;
  }

  /**
   * Plans the rows, and has the rulebook keep their tables.
   *
   * @throws UsageException if the request cannot be met
   */
  public static DataSet plan(SampleRequest request, Rulebook rulebook, Repeats.Finder finder) {
    Map<Object, Family> distinct = new LinkedHashMap<>();
    request.variants().stream()
        .map(variant -> new Family(variant, request, rulebook))
        .forEach(family -> distinct.putIfAbsent(family.identity(), family));
    List<Family> families = List.copyOf(distinct.values());
    checkKinds(families, request);
    families.forEach(family -> rulebook.keep(family.first.game()));
    return request.exhaustive()
        ? new ExhaustiveSet(families, request.distinct())
        : new RandomSet(families, request, finder);
  }

  private static void checkKinds(List<Family> families, SampleRequest request) {
    Game first = families.get(0).first.game();
    for (Family family : families) {
      Game game = family.first.game();
      if (game.form().isBoards() != first.form().isBoards()) {
        throw Refusal.BAD_SETTING.because(
            "%s names %s and %s, of which only one is played on boards; generate them apart",
            Setting.VARIANT, first, game);
      }
    }
    for (Param param : request.shape().params()) {
      if (first.form().isBoards() && param.key().equals("board")) {
        throw Refusal.BAD_SETTING.because(
            "%s is %s, but the boards are in that column; give it another name",
            Setting.PARAM, param);
      }
    }
  }

  /** The starts of a request, which is one text however they were spelled. */
  public static String startsOf(SampleRequest request, Rulebook rulebook) {
    return new Family(request.variants().get(0), request, rulebook)
        .first.starts().positions().stream().map(Arrays::toString).toList().toString();
  }

  public abstract long rows();

  /**
   * If the rows are thorough and have no full tests yet, the same with tests that fill these
   * limits. Those take the place of the last rows, or follow them if they need more than half.
   */
  public DataSet filling(TestLimits limits) {
    return this;
  }

  /** They are the last rows. */
  public List<FullTest> fullTests() {
    return List.of();
  }

  /** How many rows come before the full tests. */
  public final long looseRows() {
    return fullTests().isEmpty() ? rows() : fullTests().get(0).start();
  }

  /** If one row has boards, all have. */
  public boolean hasBoards() {
    return families.get(0).first.game().form().isBoards();
  }

  public int mostPiles() {
    return (int)
        families.stream().mapToLong(family -> family.first.piles().max()).max().orElseThrow();
  }

  /** Sets the draft's space, piles and count. */
  abstract void fill(Draft row, long id);

  /** One row at a time, for one thread. */
  public final class Row extends Draft {
    public Row() {
      super(families.get(0).first);
    }

    public void moveTo(long id) {
      fill(this, id);
    }
  }
}
