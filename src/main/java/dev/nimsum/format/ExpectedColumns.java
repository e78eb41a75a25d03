package dev.nimsum.format;

import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.FieldPath;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The column names that a job will look for. Readers tell a header from title rows by them, and
 * never read the numbers of such a column as floats. They ask on the driver, from several threads.
 *
 * @param dotted those of the names that the user has given which may be fields, such as {@code a.b}
 * @param typed those of them whose values are compared or written, so that their type matters
 */
public record ExpectedColumns(
    Predicate<String> others,
    Predicate<String> piles,
    Predicate<String> boards,
    List<String> dotted,
    List<String> typed) {

  public ExpectedColumns(
      Predicate<String> others, Predicate<String> piles, Predicate<String> boards) {
    this(others, piles, boards, List.of(), List.of());
  }

  public ExpectedColumns(Predicate<String> others, Predicate<String> piles) {
    this(others, piles, name -> false);
  }

  public static ExpectedColumns ofPositions(ColumnChoices choices) {
    return new ExpectedColumns(
            choices::mayHaveOwnRole, choices::mayHoldPiles, choices::mayHoldBoards)
        .reading(choices.names());
  }

  /** A file of answers has ids, and often repeats the positions that it answers. */
  public static ExpectedColumns ofAnswers(String id, @Nullable String winner) {
    List<String> names =
        Stream.of(id, Objects.requireNonNullElse(winner, "params"))
            .map(ColumnChoices::fold)
            .toList();
    return new ExpectedColumns(
            name -> names.contains(ColumnChoices.fold(name)), ColumnChoices.BY_NAME::mayHoldPiles)
        .reading(List.of(id));
  }

  /** With further names, whose cells may as well be text. */
  public ExpectedColumns reading(Collection<String> names) {
    return new ExpectedColumns(others, piles, boards, plus(dotted, names), typed);
  }

  /** With further names, whose cells must have their own types. */
  public ExpectedColumns readingTyped(Collection<String> names) {
    return new ExpectedColumns(others, piles, boards, plus(dotted, names), plus(typed, names));
  }

  private static List<String> plus(List<String> dotted, Collection<String> names) {
    return Stream.concat(dotted.stream(), names.stream().map(String::strip))
        .filter(name -> name.contains("."))
        .distinct()
        .toList();
  }

  /** Whether the job looks for a column, or for a field in it. */
  public boolean contains(String name) {
    return hasRole(name) || holdsFields(name);
  }

  public boolean holdsFields(String name) {
    return dotted.stream().anyMatch(field -> FieldPath.leadsInto(field, name));
  }

  public boolean hasRole(String name) {
    return others.test(name) || piles.test(name);
  }

  public boolean holdsPiles(String name) {
    return piles.test(name);
  }

  public boolean holdsBoards(String name) {
    return boards.test(name);
  }

  public boolean holdsPositions(String name) {
    return holdsPiles(name) || holdsBoards(name) || holdsFields(name);
  }
}
