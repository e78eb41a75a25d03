package dev.nimsum.format.text.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.JsonText;
import dev.nimsum.format.ExpectedColumns;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The kinds of value seen under one key, as bits, and the type that holds them all unchanged. */
public final class JsonKinds {
  private static final int TEXT = 1;
  private static final int BOOLEAN = 1 << 1;
  private static final int SMALL_INTEGER = 1 << 2;
  private static final int LARGE_INTEGER = 1 << 3;
  private static final int FLOAT = 1 << 4;
  private static final int EMPTY_LIST = 1 << 5;
  private static final int INTEGER_LIST = 1 << 6;
  private static final int TEXT_LIST = 1 << 7;
  private static final int OTHER = 1 << 8;

  private static final long EXACT_IN_DOUBLE = 1L << 53;
  private static final int SAFE_DIGITS = 15;
  private static final int DOUBLE_DIGITS = 17;
  private static final int LONGEST_DOUBLE = 1000;

  private JsonKinds() {}

  /** Takes a value of {@link JsonLineParser}. */
  public static int of(@Nullable Object value) {
    if (value == null) {
      return 0;
    } else if (value instanceof String) {
      return TEXT;
    } else if (value instanceof Long number) {
      return number > -EXACT_IN_DOUBLE && number < EXACT_IN_DOUBLE ? SMALL_INTEGER : LARGE_INTEGER;
    } else if (value instanceof long[] list) {
      return list.length == 0 ? EMPTY_LIST : INTEGER_LIST;
    } else if (value instanceof Boolean) {
      return BOOLEAN;
    } else if (value instanceof Double) {
      return FLOAT;
    } else if (value instanceof JsonText number) {
      return fitsDouble(number.text()) ? FLOAT : OTHER;
    }
    return value instanceof List<?> list && list.stream().allMatch(String.class::isInstance)
        ? TEXT_LIST
        : OTHER;
  }

  /** Piles and params are text unless all are exact, lest one row's float round another's pile. */
  private static Type exactType(String name, int kinds) {
    boolean integers = (kinds & ~(SMALL_INTEGER | LARGE_INTEGER)) == 0;
    boolean integerLists = (kinds & ~(EMPTY_LIST | INTEGER_LIST)) == 0;
    return integers || integerLists ? type(name, kinds) : ColumnTypes.text(name);
  }

  /** A board must be text, so what is not keeps its own type, or stays JSON among texts. */
  private static Type boardType(String name, int kinds) {
    return (kinds & FLOAT) == 0 ? type(name, kinds) : ColumnTypes.json(name);
  }

  /** The type of a column, by what the job will do with it. */
  public static Type type(String name, int kinds, ExpectedColumns expected) {
    if ((kinds & OTHER) != 0 && expected.holdsFields(name)) {
      return ColumnTypes.json(name);
    } else if (expected.holdsBoards(name)) {
      return boardType(name, kinds);
    }
    return expected.hasRole(name) ? exactType(name, kinds) : type(name, kinds);
  }

  public static Type type(String name, int kinds) {
    if (kinds == 0) {
      return ColumnTypes.text(name).withId(ExtendedType.ALWAYS_NULL.id());
    } else if (kinds == TEXT) {
      return ColumnTypes.text(name);
    } else if (kinds == BOOLEAN) {
      return ColumnTypes.bool(name);
    } else if ((kinds & ~(SMALL_INTEGER | LARGE_INTEGER)) == 0) {
      return ColumnTypes.int64(name);
    } else if ((kinds & ~(SMALL_INTEGER | FLOAT)) == 0) {
      return ColumnTypes.float64(name);
    } else if ((kinds & ~(EMPTY_LIST | INTEGER_LIST)) == 0) {
      return ColumnTypes.listOf(ColumnTypes.int64(name));
    } else if ((kinds & ~(EMPTY_LIST | TEXT_LIST)) == 0) {
      return ColumnTypes.listOf(ColumnTypes.text(name));
    }
    return ColumnTypes.json(name);
  }

  /** Whether a double gives the number back: it is how programs print some double. */
  private static boolean fitsDouble(String text) {
    if (text.length() > LONGEST_DOUBLE) {
      return false;
    }
    try {
      BigDecimal number = new BigDecimal(text);
      double nearest = Double.parseDouble(text);
      if (number.signum() == 0 || !Double.isFinite(nearest)) {
        return number.signum() == 0;
      }
      if (number.precision() <= SAFE_DIGITS) {
        return nearest != 0;
      }
      // As %.17g prints it, or in the fewest digits, which before Java 19 may be a few more.
      MathContext digits = new MathContext(number.precision(), RoundingMode.HALF_EVEN);
      return number.precision() <= DOUBLE_DIGITS
          && Stream.of(
                  new BigDecimal(nearest, digits),
                  new BigDecimal(NumberOutput.toString(nearest, true)),
                  BigDecimal.valueOf(nearest))
              .anyMatch(printed -> printed.compareTo(number) == 0);
    } catch (NumberFormatException hugeExponent) {
      return false;
    }
  }
}
