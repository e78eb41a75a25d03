package dev.nimsum.position;

import dev.nimsum.batch.Schema;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.VariantTemplate;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about where positions lie. Whatever is null or empty is found by name.
 *
 * @param variant the variant of every row
 * @param thousands the character that groups the digits of a pile
 * @param hasBoards whether a row's game may be one of boards. If not, a column {@code board} is
 *     like any other.
 */
public record ColumnChoices(
    @Nullable String variant,
    @Nullable String variantColumn,
    @Nullable String paramsColumn,
    @Nullable String pilesColumn,
    List<String> pileColumns,
    @Nullable Character thousands,
    boolean hasBoards)
    implements Serializable {

  public static final ColumnChoices BY_NAME =
      new ColumnChoices(null, null, null, null, List.of(), null, false);

  public static final String BOARD = "board";

  static final List<String> PILES_SYNONYMS = List.of("heaps", "pile", "heap");
  static final Pattern NUMBERED_PILE = Pattern.compile("(piles?|heaps?)[ _.#-]*(\\d{1,9})");

  private static final Pattern ONE_PILE = Pattern.compile("(pile|heap)([ _.#-]*\\d+)?");

  public ColumnChoices {
    pileColumns = List.copyOf(pileColumns);
  }

  /** The same for rows whose games are in this rulebook. */
  public ColumnChoices forGamesOf(Rulebook rulebook) {
    return withBoards(
        (variant != null && new VariantTemplate(variant).names().isEmpty())
            ? rulebook.hasBoards(variant)
            : rulebook.hasBoards());
  }

  public ColumnChoices withBoards(boolean any) {
    return new ColumnChoices(
        variant, variantColumn, paramsColumn, pilesColumn, pileColumns, thousands, any);
  }

  /** Refuses a schema that lacks a role, and a variant that no row of these could have. */
  public void check(Map<Schema, String> schemas, Rulebook rulebook) {
    VariantTemplate template = new VariantTemplate(Objects.requireNonNullElse(variant, ""));
    boolean hasParams = false;
    boolean namesColumns = !template.names().isEmpty();
    for (var schema : schemas.entrySet()) {
      namesColumns &=
          schema.getKey().names().stream()
              .map(ColumnChoices::fold)
              .toList()
              .containsAll(template.names());
      hasParams |=
          Roles.find(schema.getKey(), this, schema.getValue()).params() != ColumnFinder.NONE;
    }
    try {
      if (variant != null && !namesColumns) {
        rulebook.find(variant, null);
      }
    } catch (Rejection e) {
      if (!hasParams || !template.hint().isEmpty() || e.reason() == Reason.UNKNOWN_VARIANT) {
        throw Refusal.BAD_SETTING
            .because("%s: %s%s", Setting.VARIANT, e.message(), template.hint())
            .causedBy(e);
      }
    }
  }

  /** Names that differ only in letter case or outer spaces are one name. */
  public static String fold(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }

  public static List<String> foldAll(List<String> names) {
    return names.stream().map(ColumnChoices::fold).toList();
  }

  /** The columns and fields that the user has named, as they were spelled. */
  public List<String> names() {
    List<String> names = new ArrayList<>(pileColumns);
    Stream.of(variantColumn, paramsColumn, pilesColumn)
        .filter(Objects::nonNull)
        .forEach(names::add);
    names.addAll(new VariantTemplate(Objects.requireNonNullElse(variant, "")).spellings());
    return names;
  }

  /** Whether a column of this name, or a field in it, could hold a part of the position. */
  public boolean mayHaveRole(String name) {
    return mayHaveOwnRole(name)
        || names().stream().anyMatch(field -> FieldPath.leadsInto(field, name));
  }

  /** Whether a column of this name could itself be the variant, the params or a position. */
  public boolean mayHaveOwnRole(String name) {
    String folded = fold(name);
    return (variantColumn == null
            ? folded.equals("variant") || folded.equals("game")
            : folded.equals(fold(variantColumn)))
        || folded.equals(paramsColumn == null ? "params" : fold(paramsColumn))
        || (variant != null && new VariantTemplate(variant).names().contains(folded))
        || mayHoldPiles(folded)
        || mayHoldBoards(folded);
  }

  /** Whether a column's name says that it holds one pile, so that 12,345 is one number. */
  public static boolean namesOnePile(String name) {
    return ONE_PILE.matcher(fold(name)).matches();
  }

  public boolean mayHoldBoards(String name) {
    String folded = fold(name);
    boolean isOneOfMany =
        !pileColumns.isEmpty() || (pilesColumn == null && NUMBERED_PILE.matcher(folded).matches());
    return hasBoards && (folded.equals(BOARD) || (mayHoldPiles(folded) && !isOneOfMany));
  }

  public boolean mayHoldPiles(String name) {
    String folded = fold(name);
    if (pilesColumn != null) {
      return folded.equals(fold(pilesColumn));
    }
    if (!pileColumns.isEmpty()) {
      return pileColumns.stream().anyMatch(column -> fold(column).equals(folded));
    }
    return folded.equals("piles")
        || PILES_SYNONYMS.contains(folded)
        || NUMBERED_PILE.matcher(folded).matches();
  }
}
