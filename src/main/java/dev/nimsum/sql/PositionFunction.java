package dev.nimsum.sql;

import dev.nimsum.label.LabelColumn;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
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

/** A function of {@code (variant, [params,] piles)}, before its arguments' types are known. */
record PositionFunction(LabelColumn column, Form form, CatalogOptions options)
    implements UnboundFunction, Serializable {
  enum Form {
    /** A bad row is an error. */
    STRICT,
    /** A bad row gives null. */
    LENIENT,
    /** A bad row gives the code of its reason, and a good one null. */
    REASON,
    /** The same, under the name that stands for all functions up to {@code moves}. */
    USUAL_REASON;

    boolean givesReason() {
      return this == REASON || this == USUAL_REASON;
    }
  }

  @Override
  public String name() {
    return switch (form) {
      case STRICT -> column.columnName();
      case LENIENT -> "try_" + column.columnName();
      case REASON -> column.columnName() + "_reject_reason";
      case USUAL_REASON -> "reject_reason";
    };
  }

  @Override
  public String description() {
    return name()
        + "(variant, [params,] piles) gives "
        + switch (form) {
          case STRICT -> column.meaning();
          case LENIENT -> column.meaning() + "; a bad row gives null";
          case REASON -> "the reason for which " + column.columnName() + " fails, or null";
          case USUAL_REASON -> "the reason for which winner, grundy, move or moves fails, or null";
        };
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
