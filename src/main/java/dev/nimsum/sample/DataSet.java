package dev.nimsum.sample;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Game;
import dev.nimsum.game.catalog.Rulebook;
import java.io.Serializable;
import java.util.List;

/** The rows of a request, any of which can be made from its id alone. */
public abstract class DataSet implements Serializable {
  final List<Space> spaces;

  DataSet(List<Space> spaces) {
    this.spaces = spaces;
  }

  /**
   * Plans the rows, and has the rulebook keep their tables.
   *
   * @throws UsageException if the request cannot be met
   */
  public static DataSet plan(SampleRequest request, Rulebook rulebook, Repeats.Finder finder) {
    List<Space> spaces =
        request.variants().stream()
            .map(variant -> find(variant, rulebook))
            .distinct()
            .map(game -> Space.of(game, request))
            .toList();
    spaces.forEach(space -> rulebook.keep(space.game()));
    return request.exhaustive()
        ? new ExhaustiveSet(spaces, request.distinct())
        : new RandomSet(spaces, request, finder);
  }

  private static Game find(String variant, Rulebook rulebook) {
    try {
      return rulebook.find(variant, null);
    } catch (Rejection rejection) {
      throw new UsageException("--variant: " + rejection.getMessage(), rejection);
    }
  }

  public abstract long rows();

  public int mostPiles() {
    return (int) spaces.stream().mapToLong(space -> space.piles().max()).max().orElseThrow();
  }

  /** Sets the row's space, piles and count. */
  abstract void fill(Row row, long id);

  /** One row at a time, for one thread. */
  public final class Row {
    final long[] piles = new long[mostPiles()];
    final SeededDice dice = new SeededDice();
    Space space = spaces.get(0);
    int count;

    public void moveTo(long id) {
      fill(this, id);
    }

    public Game game() {
      return space.game();
    }

    /** The first {@link #count} entries are the position. */
    public long[] piles() {
      return piles;
    }

    public int count() {
      return count;
    }

    /** Equal for equivalent positions. */
    public long fingerprint() {
      return space.fingerprint(piles, count);
    }
  }
}
