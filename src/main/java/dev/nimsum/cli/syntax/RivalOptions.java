package dev.nimsum.cli.syntax;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Options that exclude each other. A typed one sets aside a config file's values for its rivals.
 */
final class RivalOptions {
  private static final String MOVE_COLUMNS =
      "--move-column --move-take-column --move-pile-column --after-columns";
  private static final String COLUMNS =
      "--winner-column --threshold --grundy-column " + MOVE_COLUMNS;
  private static final String FREE_TEXT = "--answer-column --answer-pattern";

  /** Each has sides, and the options of one side go with none of another. */
  private static final List<List<String>> CHOICES =
      List.of(
          List.of("--input", "--input-table"),
          List.of("--output --format --spreadsheet", "--output-table"),
          List.of("--overwrite", "--mode"),
          List.of("--no-partition", "--partition-by"),
          List.of("--variant", "--variant-column"),
          List.of("--piles-column", "--pile-columns"),
          List.of("--sum-by --step-column", "--moves --add --keep"),
          List.of("--layout", "--protocol"),
          List.of("--board", "--piles --size"),
          List.of("--exhaustive", "--rows --losing-share --edge-cases --thorough --near-miss"),
          List.of(
              "--solver",
              "--solver-class",
              "--judge-answers",
              "--answers --id-column --pile-base " + COLUMNS + " " + FREE_TEXT),
          List.of(COLUMNS, FREE_TEXT),
          List.of(
              "--move-column",
              "--move-take-column --move-pile-column --pile-base",
              "--after-columns"));

  private RivalOptions() {}

  static boolean isOverruled(String option, String[] arguments) {
    if (option.equals("--batch-id")) {
      String mode = Objects.requireNonNullElse(Options.value(arguments, "--mode"), "append");
      return isTyped("--overwrite", arguments) || !mode.equalsIgnoreCase("append");
    }
    return CHOICES.stream()
        .filter(sides -> sides.stream().anyMatch(side -> options(side).contains(option)))
        .flatMap(sides -> sides.stream().map(RivalOptions::options))
        .filter(side -> !side.contains(option))
        .flatMap(List::stream)
        .anyMatch(rival -> isTyped(rival, arguments));
  }

  /** An option that is typed only to turn it off excludes nothing. */
  private static boolean isTyped(String option, String[] arguments) {
    if (option.equals("--moves") && "none".equalsIgnoreCase(Options.value(arguments, option))) {
      return false;
    }
    return Stream.of(arguments)
        .anyMatch(word -> word.split("=", 2)[0].equals(option) && !word.equals(option + "=false"));
  }

  private static List<String> options(String side) {
    return List.of(side.split(" "));
  }
}
