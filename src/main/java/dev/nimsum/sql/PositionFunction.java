package dev.nimsum.sql;

import dev.nimsum.game.LabelColumn;
import dev.nimsum.game.catalog.Rulebook;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A function of {@code (variant, [params,] piles)}, before its arguments' types are known.
 *
 * @param lenient whether a bad row gives null instead of an error
 */
record PositionFunction(
    LabelColumn column, boolean lenient, Broadcast<Rulebook> rulebook, int maxMoves)
    implements UnboundFunction, Serializable {

  @Override
  public String name() {
    return (lenient ? "try_" : "") + column.columnName();
  }

  @Override
  public String description() {
    return name()
        + "(variant, [params,] piles) gives "
        + column.meaning()
        + (lenient ? "; a bad row gives null" : "");
  }

  /** Asks Spark only for casts that lose nothing: left to itself it would turn 1.9 into 1. */
  @Override
  public BoundFunction bind(StructType arguments) {
    List<DataType> types = Arrays.stream(arguments.fields()).map(StructField::dataType).toList();
    if (types.size() != 2 && types.size() != 3) {
      throw new UnsupportedOperationException(
          "expected (variant, piles) or (variant, params, piles)");
    }
    if (!isText(types.get(0))) {
      throw refuse("variant", types.get(0), "a string");
    }
    boolean hasParams = types.size() == 3;
    if (hasParams && !isText(types.get(1)) && !(types.get(1) instanceof IntegralType)) {
      throw refuse(
          "params",
          types.get(1),
          "a string or an integer; array_join(params, ',') makes one of a list");
    }

    DataType piles = types.get(types.size() - 1);
    if (isText(piles)) {
      return new BoundPositionFunction(this, hasParams, DataTypes.StringType);
    }
    if (piles instanceof IntegralType) {
      return new BoundPositionFunction(this, hasParams, DataTypes.LongType);
    }
    if (piles instanceof ArrayType list
        && (list.elementType() instanceof NumericType || isText(list.elementType()))) {
      return new BoundPositionFunction(this, hasParams, piles);
    }
    throw refuse("piles", piles, "a list of numbers such as array(3, 4), a string or an integer");
  }

  private static boolean isText(DataType type) {
    return type instanceof StringType || type.equals(DataTypes.NullType);
  }

  private static UnsupportedOperationException refuse(String name, DataType type, String wanted) {
    return new UnsupportedOperationException(
        name + " is " + type.simpleString() + "; expected " + wanted);
  }
}
