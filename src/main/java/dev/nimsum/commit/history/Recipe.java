package dev.nimsum.commit.history;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a run makes rows of its input. The same file gives other rows under other rules.
 *
 * @param variant that of every row, if the user has named one
 * @param ruleFiles the digest of each by its variant, such as {@code chomp} or {@code graph:maze};
 *     null if that was not recorded
 * @param columns where the positions are found; null if that was not recorded
 * @param sumBy the folded name of the column by which rows are summed, if they are
 */
public record Recipe(
    @Nullable String variant,
    @Nullable Map<String, String> ruleFiles,
    @Nullable String columns,
    @Nullable String sumBy) {
  public static final Recipe UNKNOWN = new Recipe(null, null, null, null);

  public Recipe withGame(UnaryOperator<String> spelling) {
    return variant == null ? this : new Recipe(spelling.apply(variant), ruleFiles, columns, sumBy);
  }

  public boolean hasRulesOf(Recipe other) {
    return Objects.equals(variant, other.variant) && agree(ruleFiles, other.ruleFiles);
  }

  boolean hasColumnsOf(Recipe other) {
    return agree(columns, other.columns) && (columns == null || Objects.equals(sumBy, other.sumBy));
  }

  /**
   * Whether the rows of one variant are the same under both, though other rule files may differ.
   */
  boolean labelsAlike(String written, Recipe other) {
    return agree(variant, other.variant) && filesOf(written).equals(other.filesOf(written));
  }

  private Map<String, String> filesOf(String written) {
    Map<String, String> files = new HashMap<>(Objects.requireNonNullElse(ruleFiles, Map.of()));
    String game = written.replaceFirst("^misere-", "");
    files.keySet().removeIf(name -> !name.split(":", 2)[0].equalsIgnoreCase(game));
    return files;
  }

  private static boolean agree(@Nullable Object one, @Nullable Object other) {
    return one == null || other == null || one.equals(other);
  }
}
