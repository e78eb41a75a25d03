package dev.nimsum.sql;

import dev.nimsum.error.Rejection;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.notation.BoardCell;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.notation.PileText;
import dev.nimsum.notation.Piles;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Answers rows in Spark's own representation. A thread has one, and reuses its buffers. */
final class Evaluator {
  private static final ThreadLocal<Evaluator> CURRENT = new ThreadLocal<>();
  private static final PileText TEXT = new PileText(null);

  private record Spelling(UTF8String variant, @Nullable UTF8String params, Game game) {}

  private final CatalogOptions options;
  private final Rulebook rulebook;
  private final PileBuffer piles = new PileBuffer();
  private final Map<LabelColumn, BatchOfOne> kernels = new EnumMap<>(LabelColumn.class);

  // Most data has a few rules, and comparing bytes spares making strings of them.
  private final @Nullable Spelling[] recent = new Spelling[8];
  private int oldest;

  private Evaluator(CatalogOptions options) {
    this.options = options;
    rulebook = options.rules().rulebook(); // Synchronized, so not for every row.
  }

  static Evaluator of(CatalogOptions options) {
    Evaluator evaluator = CURRENT.get();
    if (evaluator == null || evaluator.options.rules().bytes() != options.rules().bytes()) {
      evaluator = new Evaluator(options);
      CURRENT.set(evaluator);
    }
    return evaluator;
  }

  /** As {@link LabelColumn#of} gives it. */
  @Nullable Object answer(
      PositionFunction function,
      UTF8String variant,
      @Nullable UTF8String params,
      Object cell,
      DataType cellType) {
    Game game = find(variant, params);
    piles.clear();
    if (game.form().isBoards()) {
      readBoards(cell, cellType);
    } else {
      readPiles(game, cell, cellType);
    }
    LabelColumn column = function.column();
    BatchOfOne kernel = kernels.get(column);
    if (kernel == null) {
      kernel = options.kernel(List.of(column));
      kernels.put(column, kernel);
    }
    Label label = kernel.label(game, piles.piles(), 0, piles.size());
    if (function.form() == PositionFunction.Form.USUAL_REASON) {
      // It answers for grundy too, which may be past a limit where the moves are not.
      long unused = label.value();
    }
    return kernel.cell(0);
  }

  private Game find(UTF8String variant, @Nullable UTF8String params) {
    for (Spelling known : recent) {
      if (known != null && known.variant.equals(variant) && Objects.equals(known.params, params)) {
        return known.game;
      }
    }
    Game game = rulebook.find(variant.toString(), params == null ? null : params.toString());
    // Spark reuses the bytes behind its strings for the next row.
    recent[oldest] = new Spelling(variant.copy(), params == null ? null : params.copy(), game);
    oldest = (oldest + 1) % recent.length;
    return game;
  }

  private void readBoards(Object cell, DataType type) {
    if (cell instanceof ArrayData list) {
      BoardCell.parse(
          Stream.of(list.toObjectArray(((ArrayType) type).elementType()))
              .map(item -> item instanceof UTF8String row ? row.toString() : item)
              .toList(),
          piles);
    } else if (cell instanceof UTF8String text
        && !(type instanceof LongType && text.numBytes() > 0)) {
      BoardCell.parse(text.getBytes(), 0, text.numBytes(), piles);
    } else {
      throw BoardCell.notText(cell.toString());
    }
  }

  private void readPiles(Game game, Object cell, DataType type) {
    if (cell instanceof ArrayData list) {
      readList(list, ((ArrayType) type).elementType());
    } else if (cell instanceof UTF8String text) {
      byte[] bytes = text.getBytes();
      try {
        TEXT.parseList(bytes, 0, bytes.length, piles);
      } catch (Rejection rejection) {
        throw BoardCell.explain(rejection, text.toString(), game.variant());
      }
    } else {
      piles.add(Piles.ofLong((Long) cell));
    }
  }

  private void readList(ArrayData list, DataType elementType) {
    int count = list.numElements();
    Piles.checkCount(count);
    // The usual two are read without boxing.
    boolean isLong = elementType instanceof LongType;
    boolean isInt = elementType instanceof IntegerType;
    long[] out = piles.reserve(count);
    for (int i = 0; i < count; i++) {
      // Spark's getters would read a null as 0.
      if (list.isNullAt(i)) {
        throw Piles.missingPile(i + 1);
      }
      out[i] =
          isLong || isInt
              ? Piles.ofLong(isLong ? list.getLong(i) : list.getInt(i))
              : pile(list.get(i, elementType));
    }
    piles.resize(count);
  }

  private static long pile(Object element) {
    if (element instanceof UTF8String text) {
      return TEXT.parseOne(text.getBytes(), 0, text.numBytes());
    } else if (element instanceof Decimal number) {
      return Piles.ofDecimal(number.toJavaBigDecimal());
    } else if (element instanceof Double number) {
      return Piles.ofDouble(number);
    }
    return element instanceof Float number
        ? Piles.ofFloat(number)
        : Piles.ofLong(((Number) element).longValue());
  }
}
