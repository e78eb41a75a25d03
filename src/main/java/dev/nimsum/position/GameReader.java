package dev.nimsum.position;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Game;
import dev.nimsum.game.catalog.Rulebook;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds each row's game from its variant and params cells, seldom making a string of them. */
final class GameReader {
  private static final int CACHE_BITS = 8;
  private static final long NULL_CELL = -1;
  private static final byte[] NO_BYTES = {};

  /** The game is held weakly, so that only the rulebook's bounded cache keeps it alive. */
  private static final class Known {
    final byte[] variant;
    final byte[] params;
    final WeakReference<Game> game;
    final @Nullable Rejection rejection;
    @Nullable String paramsAsListed;

    Known(byte[] variant, byte[] params, @Nullable Game game, @Nullable Rejection rejection) {
      this.variant = variant;
      this.params = params;
      this.game = new WeakReference<>(game);
      this.rejection = rejection;
    }
  }

  private final Rulebook rulebook;
  private final @Nullable String everyRow;
  private final TextCells variants = new TextCells();
  private final TextCells params = new TextCells();
  private final @Nullable Known[] byText = new Known[1 << CACHE_BITS];

  // Cells that come from a dictionary share their references, which hold for one batch.
  private final @Nullable Known[] byReference = new Known[1 << CACHE_BITS];
  private final long[] variantReferences = new long[1 << CACHE_BITS];
  private final long[] paramsReferences = new long[1 << CACHE_BITS];

  GameReader(Rulebook rulebook, @Nullable String everyRow) {
    this.rulebook = rulebook;
    this.everyRow = everyRow;
  }

  void bind(@Nullable Column variantColumn, @Nullable Column paramsColumn) {
    variants.bind(variantColumn);
    params.bind(paramsColumn);
    Arrays.fill(byReference, null);
  }

  Game read(int row) {
    long variant = variants.reference(row);
    long parameters = params.reference(row);
    int slot = Leaf.hash(variant * 31 + parameters, CACHE_BITS);
    Known known = byReference[slot];
    if (known == null
        || variantReferences[slot] != variant
        || paramsReferences[slot] != parameters) {
      known = lookUp(variant, parameters);
      byReference[slot] = known;
      variantReferences[slot] = variant;
      paramsReferences[slot] = parameters;
    }
    Game game = known.game.get();
    if (game != null) {
      return game;
    }
    if (known.rejection != null) {
      throw known.rejection;
    }
    Arrays.fill(byReference, null);
    Arrays.fill(byText, null);
    return find(variant, parameters);
  }

  /** For a row that has a game with params: see {@link Rulebook#paramsAsListed}. */
  @Nullable String paramsAsListed(int row) {
    long variant = variants.reference(row);
    long parameters = params.reference(row);
    Known known = lookUp(variant, parameters);
    if (known.paramsAsListed == null) {
      known.paramsAsListed = rulebook.paramsAsListed(name(variant), params.text(parameters));
    }
    return known.paramsAsListed;
  }

  private Known lookUp(long variant, long parameters) {
    int slot = (variants.hash(variant) * 31 + params.hash(parameters)) & (byText.length - 1);
    Known known = byText[slot];
    if (known != null
        && variants.matches(variant, known.variant)
        && params.matches(parameters, known.params)) {
      return known;
    }
    Game game = null;
    Rejection rejection = null;
    try {
      game = find(variant, parameters);
    } catch (Rejection e) {
      rejection = e;
    }
    known = new Known(variants.copy(variant), params.copy(parameters), game, rejection);
    byText[slot] = known;
    return known;
  }

  private Game find(long variant, long parameters) {
    return rulebook.find(name(variant), params.text(parameters));
  }

  private String name(long variant) {
    String name = everyRow == null ? variants.text(variant) : everyRow;
    if (name == null) {
      throw new Rejection(
          Reason.MISSING_VARIANT, "the variant is empty; expected a game such as nim");
    }
    return name;
  }

  /** A column's cells as text, whatever its type. A null cell reads as no bytes. */
  private static final class TextCells {
    private final Column converted = new Column(ColumnTypes.text("text"));
    private Leaf leaf = converted.leaf();
    private boolean absent;

    void bind(@Nullable Column column) {
      absent = column == null;
      if (column == null) {
        return;
      }
      if (ColumnTypes.isText(column.type())) {
        leaf = column.leaf();
        return;
      }
      converted.clear();
      for (int row = 0; row < column.leaf().rows(); row++) {
        converted.add(spell(column.get(row)));
      }
      leaf = converted.leaf();
    }

    private static @Nullable String spell(@Nullable Object cell) {
      if (cell instanceof List<?> list) {
        return list.stream().map(e -> String.valueOf(spell(e))).collect(Collectors.joining(","));
      }
      if (cell instanceof Double || cell instanceof Float) {
        double number = ((Number) cell).doubleValue();
        int bits = cell instanceof Float ? Piles.FLOAT_BITS : Piles.DOUBLE_BITS;
        // A float that may have been rounded keeps its exponent, which no game accepts.
        boolean exact = Math.abs(number) < (double) (1L << bits);
        return exact ? new BigDecimal(cell.toString()).toPlainString() : cell.toString();
      }
      if (cell instanceof BigDecimal decimal) {
        return decimal.stripTrailingZeros().toPlainString();
      }
      return cell == null ? null : Scalars.toText(cell);
    }

    long reference(int row) {
      return absent || !leaf.isPresent(row) ? NULL_CELL : leaf.values()[row];
    }

    int hash(long cell) {
      return cell == NULL_CELL ? 0 : Leaf.hash(leaf.heap(), Leaf.offset(cell), Leaf.length(cell));
    }

    boolean matches(long cell, byte[] bytes) {
      return cell == NULL_CELL
          ? bytes.length == 0
          : Arrays.equals(leaf.heap(), Leaf.offset(cell), end(cell), bytes, 0, bytes.length);
    }

    byte[] copy(long cell) {
      return cell == NULL_CELL
          ? NO_BYTES
          : Arrays.copyOfRange(leaf.heap(), Leaf.offset(cell), end(cell));
    }

    @Nullable String text(long cell) {
      return cell == NULL_CELL || PileText.isBlank(leaf.heap(), Leaf.offset(cell), end(cell))
          ? null
          : new String(copy(cell), StandardCharsets.UTF_8);
    }

    private static int end(long cell) {
      return Leaf.offset(cell) + Leaf.length(cell);
    }
  }
}
