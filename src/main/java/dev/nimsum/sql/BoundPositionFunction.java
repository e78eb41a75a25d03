package dev.nimsum.sql;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.sql.PositionFunction.Form;
import java.util.Objects;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * One call in a query. Spark's generated code calls the {@code invoke} that has the arguments'
 * types, and finds only those declared right here. It is a record because {@code GROUP BY} must see
 * that two calls are equal.
 */
public record BoundPositionFunction(
    PositionFunction function, boolean hasParams, DataType pilesType)
    implements ScalarFunction<Object> {

  public @Nullable Object invoke(@Nullable UTF8String variant, @Nullable ArrayData piles) {
    return answer(variant, null, piles);
  }

  public @Nullable Object invoke(@Nullable UTF8String variant, @Nullable UTF8String piles) {
    return answer(variant, null, piles);
  }

  public @Nullable Object invoke(@Nullable UTF8String variant, long pile) {
    return answer(variant, null, pile);
  }

  public @Nullable Object invoke(
      @Nullable UTF8String variant, @Nullable UTF8String params, @Nullable ArrayData piles) {
    return answer(variant, params, piles);
  }

  public @Nullable Object invoke(
      @Nullable UTF8String variant, @Nullable UTF8String params, @Nullable UTF8String piles) {
    return answer(variant, params, piles);
  }

  public @Nullable Object invoke(
      @Nullable UTF8String variant, @Nullable UTF8String params, long pile) {
    return answer(variant, params, pile);
  }

  private @Nullable Object answer(
      @Nullable UTF8String variant, @Nullable UTF8String params, @Nullable Object piles) {
    boolean givesReason = function.form().givesReason();
    if (!givesReason && (variant == null || piles == null)) {
      return null;
    }
    UTF8String rules = Objects.requireNonNullElse(variant, UTF8String.EMPTY_UTF8);
    Object position = Objects.requireNonNullElse(piles, UTF8String.EMPTY_UTF8);
    try {
      Object cell =
          Evaluator.of(function.options()).answer(function, rules, params, position, pilesType);
      return givesReason ? null : SqlCells.internal(cell);
    } catch (Rejection rejection) {
      if (function.form() != Form.STRICT) {
        return givesReason ? UTF8String.fromString(rejection.code()) : null;
      }
      String call = this + "(" + Rejection.quote(rules.toString()) + ", ...)";
      throw function.options().wording().failure(call, rejection, "try_" + name());
    } catch (UsageException faultyRules) {
      throw function.options().wording().failure(faultyRules);
    }
  }

  @Override
  public DataType[] inputTypes() {
    // For a null integer Spark would give null itself, as if the row were good.
    boolean needsNull = function.form().givesReason() && pilesType.equals(DataTypes.LongType);
    DataType piles = needsNull ? DataTypes.StringType : pilesType;
    return hasParams
        ? new DataType[] {DataTypes.StringType, DataTypes.StringType, piles}
        : new DataType[] {DataTypes.StringType, piles};
  }

  @Override
  public DataType resultType() {
    return function.form().givesReason() ? DataTypes.StringType : SqlCells.type(function.column());
  }

  @Override
  public String name() {
    return function.name();
  }

  @Override
  public String canonicalName() {
    return "nimsum." + name();
  }

  /** What plans and the names of result columns show. */
  @Override
  public String toString() {
    return canonicalName();
  }
}
