package dev.nimsum.sample;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.catalog.Rulebook;
import java.io.Serializable;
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
    families.forEach(family -> rulebook.keep(family.first.game()));
    return request.exhaustive()
        ? new ExhaustiveSet(families, request.distinct())
        : new RandomSet(families, request, finder);
  }

  public abstract long rows();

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
