package dev.nimsum.format;

import dev.nimsum.position.ColumnChoices;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The column names that a job will look for. Readers tell a header from title rows by them, and
 * never read the numbers of such a column as floats. They ask on the driver, from several threads.
 */
public record ExpectedColumns(
    Predicate<String> others, Predicate<String> piles, Predicate<String> boards) {

  public ExpectedColumns(Predicate<String> others, Predicate<String> piles) {
    this(others, piles, name -> false);
  }

  public static ExpectedColumns ofPositions(ColumnChoices choices) {
    return new ExpectedColumns(choices::mayHaveRole, choices::mayHoldPiles, choices::mayHoldBoards);
  }

  /** A file of answers has ids, and often repeats the positions that it answers. */
  public static ExpectedColumns ofAnswers(String id, @Nullable String winner) {
    List<String> names =
        Stream.of(id, Objects.requireNonNullElse(winner, "params"))
            .map(ColumnChoices::fold)
            .toList();
    return new ExpectedColumns(
        name -> names.contains(ColumnChoices.fold(name)), ColumnChoices.BY_NAME::mayHoldPiles);
  }

  public boolean contains(String name) {
    return others.test(name) || piles.test(name);
  }

  public boolean holdsPiles(String name) {
    return piles.test(name);
  }

  public boolean holdsBoards(String name) {
    return boards.test(name);
  }

  public boolean holdsPositions(String name) {
    return holdsPiles(name) || holdsBoards(name);
  }
}
