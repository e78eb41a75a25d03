package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnFinder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The names of the columns that hold answers; null for what is not to be checked. */
public record AnswerColumns(
    @Nullable String winner,
    @Nullable String grundy,
    @Nullable String move,
    @Nullable String take,
    @Nullable String pile,
    @Nullable Integer pileBase)
    implements Serializable {

  private static final List<String> OPTIONS =
      List.of(
          "--winner-column",
          "--grundy-column",
          "--move-column",
          "--move-take-column",
          "--move-pile-column");

  public AnswerColumns {
    if (move != null && (take != null || pile != null)) {
      throw new UsageException("give either --move-column or --move-take-column, not both");
    }
    if (pile != null && take == null) {
      throw new UsageException("--move-pile-column needs --move-take-column");
    }
    if (pile != null && (pileBase == null || pileBase < 0 || pileBase > 1)) {
      throw new UsageException(
          "--move-pile-column needs --pile-base 0 or --pile-base 1: the number of the first pile");
    }
    if (pile == null && pileBase != null) {
      throw new UsageException("--pile-base applies only to --move-pile-column");
    }
  }

  public boolean isEmpty() {
    return names().stream().allMatch(Objects::isNull);
  }

  /** The places of the named columns, or a {@link UsageException} that names the source. */
  List<Integer> places(Schema schema, String source) {
    ColumnFinder finder = new ColumnFinder(schema, source);
    List<Integer> places = new ArrayList<>();
    for (String name : names()) {
      places.add(name == null ? ColumnFinder.NONE : finder.named(name, OPTIONS.get(places.size())));
    }
    return places;
  }

  /** Reads the rows of a batch. */
  IntFunction<StoredAnswer> reader(Batch batch) {
    List<Integer> places = places(batch.schema(), batch.origin().source());
    int base = pileBase == null ? 1 : pileBase;
    List<IntFunction<@Nullable String>> cells =
        places.stream().map(place -> cells(batch, place)).toList();
    return row ->
        new StoredAnswer(
            cells.get(0).apply(row),
            cells.get(1).apply(row),
            cells.get(2).apply(row),
            cells.get(3).apply(row),
            cells.get(4).apply(row),
            base);
  }

  String describe() {
    List<String> given = names().stream().filter(Objects::nonNull).toList();
    return (given.size() == 1 ? "column " : "columns ") + ColumnFinder.list(given);
  }

  private List<@Nullable String> names() {
    return Arrays.asList(winner, grundy, move, take, pile);
  }

  private static IntFunction<@Nullable String> cells(Batch batch, int place) {
    return place == ColumnFinder.NONE ? row -> null : CellText.texts(batch.columns().get(place));
  }
}
