package dev.nimsum.commit.history;

import dev.nimsum.error.Message;
import dev.nimsum.error.Setting;
import dev.nimsum.read.Piece;
import dev.nimsum.read.Selection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An earlier run that brought some of the rows that are now asked of a piece. */
public record Overlap(Piece piece, Load load, Loaded input) {
  /** Why it is not a plain retry, or null if the earlier run brought just these rows. */
  public @Nullable Message difference(Request request) {
    Selection rows = request.rowsOf(piece);
    if (!input.version().equals(piece.version())) {
      return Message.of("it may have changed since");
    } else if (!load.rowsOf(input).equals(rows)
        && !(input.whole() && request.where().columns().isEmpty())) {
      return load.where().columns().isEmpty()
          ? Message.of("that run had no %s", Setting.WHERE)
          : Message.of("that run selected %s", load.where());
    } else if (input.gaps().stream().anyMatch(rows::mayOverlap)) {
      return Message.of("some of them have been replaced since");
    }
    return load.recipe().hasColumnsOf(request.recipe())
        ? null
        : Message.of("that run took its positions from other columns");
  }

  /** Whether both runs write the same rows for one of these variants. */
  public boolean repeatsAnyOf(Set<String> variants, Recipe recipe) {
    return variants.stream()
        .anyMatch(
            variant ->
                load.variants().contains(variant) && load.recipe().labelsAlike(variant, recipe));
  }
}
