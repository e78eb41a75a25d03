package dev.nimsum.position;

import static dev.nimsum.position.ColumnFinder.NONE;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.apache.parquet.schema.Type;

/**
 * Which columns of one schema hold the position, by their places or {@link ColumnFinder#NONE}.
 *
 * @param piles the one column that holds all piles of a row
 * @param pileColumns otherwise, a column for each pile, in order
 * @param skipsANumber whether the numbers in the names of {@code pileColumns} have a gap
 * @param board the column of boards, which may be that of the piles
 */
public record Roles(
    int variant,
    int params,
    int piles,
    List<Integer> pileColumns,
    boolean skipsANumber,
    int board) {
  private static final Message PILES_SETTINGS =
      Message.of("%s or %s", Setting.PILES_COLUMN, Setting.PILE_COLUMNS);

  /** Throws a {@code UsageException} that names the source if a role is missing or contested. */
  public static Roles find(Schema schema, ColumnChoices choices, String source) {
    ColumnFinder finder = new ColumnFinder(schema, source);
    // A struct called params, whose fields are named, is not itself the params.
    for (String name : choices.names()) {
      FieldPath path = FieldPath.follow(name, schema, source);
      if (path != null) {
        finder.passOver(path.column());
      }
    }
    int named = choices.hasBoards() ? findBoard(finder, choices) : NONE;
    Roles piles = findPiles(schema.names(), finder, choices, named);
    int board = choices.hasBoards() ? chooseBoard(schema, choices, named, piles.piles) : NONE;
    int params =
        choices.paramsColumn() == null
            ? finder.only(finder.matching("params"), Message.of("%s", Setting.PARAMS_COLUMN))
            : finder.named(choices.paramsColumn(), Setting.PARAMS_COLUMN);
    int variant = findVariant(finder, choices);
    List<Integer> used = new ArrayList<>(piles.pileColumns);
    used.addAll(List.of(variant, params, piles.piles, board == piles.piles ? NONE : board));
    used.removeIf(column -> column == NONE);
    if (Set.copyOf(used).size() < used.size()) {
      throw Refusal.BAD_SETTING.because("%s: the column options name one column twice", source);
    }
    for (int column : used) {
      Type type = schema.fields().get(column);
      // In 16 bits, the octal code 0.07 is 0.070007324, which is another game.
      if (ExtendedType.isIn(
          type, m -> m == ExtendedType.OPAQUE || (m == ExtendedType.FLOAT16 && column == params))) {
        throw Refusal.BAD_INPUT.because(
            "%s: nimsum cannot read a position from the Parquet type of %s. Store integers or text",
            source, Rejection.quote(type.getName()));
      }
    }
    return new Roles(variant, params, piles.piles, piles.pileColumns, piles.skipsANumber, board);
  }

  private static int findBoard(ColumnFinder finder, ColumnChoices choices) {
    // A column that the user has named for something else has that role alone.
    boolean isTaken =
        Stream.concat(
                Stream.of(choices.variantColumn(), choices.paramsColumn()),
                choices.pileColumns().stream())
            .anyMatch(name -> name != null && ColumnChoices.fold(name).equals(ColumnChoices.BOARD));
    return isTaken
        ? NONE
        : finder.only(finder.matching(ColumnChoices.BOARD), Message.of("%s", Setting.PILES_COLUMN));
  }

  /** The column {@code board} gives way to piles of text if those were named, or it is no text. */
  private static int chooseBoard(Schema schema, ColumnChoices choices, int named, int piles) {
    IntPredicate isText =
        place -> place != NONE && ColumnTypes.holdsText(schema.fields().get(place));
    boolean givesWay = isText.test(piles) && (choices.pilesColumn() != null || !isText.test(named));
    return named == NONE || givesWay ? piles : named;
  }

  private static int findVariant(ColumnFinder finder, ColumnChoices choices) {
    if (choices.variant() != null) {
      return NONE;
    }
    if (choices.variantColumn() != null) {
      return finder.named(choices.variantColumn(), Setting.VARIANT_COLUMN);
    }
    List<Integer> named = finder.matching("variant");
    int variant =
        finder.only(
            named.isEmpty() ? finder.matching("game") : named,
            Message.of("%s", Setting.VARIANT_COLUMN));
    if (variant == NONE) {
      throw finder.missing(
          "no variant column",
          Message.of(
              "Name one with %s, or the game of every row with %s, such as %s nim",
              Setting.VARIANT_COLUMN, Setting.VARIANT, Setting.VARIANT));
    }
    return variant;
  }

  private static Roles findPiles(
      List<String> names, ColumnFinder finder, ColumnChoices choices, int board) {
    if (choices.pilesColumn() != null) {
      return inOneColumn(finder.named(choices.pilesColumn(), Setting.PILES_COLUMN));
    }
    if (!choices.pileColumns().isEmpty()) {
      List<Integer> columns =
          choices.pileColumns().stream()
              .map(name -> finder.named(name, Setting.PILE_COLUMNS))
              .toList();
      return new Roles(NONE, NONE, NONE, columns, false, NONE);
    }
    if (!finder.matching("piles").isEmpty()) {
      return inOneColumn(
          finder.only(finder.matching("piles"), Message.of("%s", Setting.PILES_COLUMN)));
    }
    List<Integer> rivals = new ArrayList<>();
    ColumnChoices.PILES_SYNONYMS.forEach(name -> rivals.addAll(finder.matching(name)));
    TreeMap<Integer, Integer> numbered = new TreeMap<>();
    Set<String> families = new HashSet<>();
    for (int column = 0; column < names.size(); column++) {
      Matcher name = ColumnChoices.NUMBERED_PILE.matcher(ColumnChoices.fold(names.get(column)));
      if (name.matches()) {
        Integer twin = numbered.put(Integer.valueOf(name.group(2)), column);
        if (twin != null) {
          throw finder.tie(List.of(twin, column), PILES_SETTINGS);
        }
        if (families.add(name.group(1))) {
          rivals.add(column);
        }
      }
    }
    int piles = finder.only(rivals, PILES_SETTINGS);
    if (piles == NONE && board == NONE) {
      throw missingPosition(finder, choices);
    }
    if (numbered.isEmpty()) {
      return inOneColumn(piles == NONE ? board : piles);
    }
    boolean skips = numbered.lastKey() - numbered.firstKey() >= numbered.size();
    return new Roles(NONE, NONE, NONE, List.copyOf(numbered.values()), skips, NONE);
  }

  private static UsageException missingPosition(ColumnFinder finder, ColumnChoices choices) {
    Message fix =
        Message.of("Name it with %s", choices.hasBoards() ? Setting.PILES_COLUMN : PILES_SETTINGS)
            .hint(", and add %s if the first row is data", Setting.NO_HEADER);
    if (!finder.matching(ColumnChoices.BOARD).isEmpty()) {
      fix =
          Message.of("%s. Boards need a game of boards, from a rule file (%s)", fix, Setting.GAME);
    }
    return finder.missing(choices.hasBoards() ? "no board column" : "no piles column", fix);
  }

  private static Roles inOneColumn(int piles) {
    return new Roles(NONE, NONE, piles, List.of(), false, NONE);
  }
}
