package dev.nimsum.sql;

import dev.nimsum.job.verify.stored.AnswerColumns;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Moves;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.sql.row.GradeQuestion;
import dev.nimsum.sql.row.LabelQuestion;
import dev.nimsum.sql.row.Question;
import dev.nimsum.sql.row.RowCall;
import dev.nimsum.sql.row.RowSource;
import dev.nimsum.sql.row.SharedRules;
import java.io.Serializable;
import java.util.ArrayList;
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

/**
 * A function of {@code (variant, [params,] piles)}, before its arguments' types are known.
 *
 * @param columns what it works out; with none, it grades the move that is its last argument
 */
record PositionFunction(
    String name, String gives, List<LabelColumn> columns, Form form, CatalogOptions options)
    implements UnboundFunction, Serializable {
  enum Form {
    /** A bad row is an error. */
    STRICT,
    /** A bad row gives null. */
    LENIENT,
    /** A bad row gives the code of its reason, and a good one null. */
    REASON,
    /** A struct of all columns and the reason. */
    STRUCT
  }

  /** For a null {@code bigint} Spark would give null itself, as if the row were good. */
  private static final DataType ONE_PILE = DataTypes.createDecimalType(20, 0);

  static List<PositionFunction> all(CatalogOptions options) {
    List<PositionFunction> all = new ArrayList<>();
    for (LabelColumn column : LabelColumn.functions()) {
      all.addAll(forms(column.columnName(), column.meaning(), List.of(column), options));
    }
    all.addAll(
        forms("grade", "optimal, lost, blunder, illegal or malformed_output", List.of(), options));
    all.add(
        new PositionFunction(
            "label",
            "a struct of winner, grundy and reject_reason; a bad row has only the last",
            LabelColumn.with(Moves.NONE),
            Form.STRUCT,
            options));
    // Whatever finds all winning moves has found the winner on its way.
    all.add(
        new PositionFunction(
            "reject_reason",
            "the reason for which winner, grundy, move or moves fails, or null",
            List.of(LabelColumn.GRUNDY, LabelColumn.MOVES),
            Form.REASON,
            options));
    return all;
  }

  private static List<PositionFunction> forms(
      String name, String gives, List<LabelColumn> columns, CatalogOptions options) {
    String reason = "the reason for which " + name + " fails, or null";
    return List.of(
        new PositionFunction(name, gives, columns, Form.STRICT, options),
        new PositionFunction(
            "try_" + name, gives + "; a bad row gives null", columns, Form.LENIENT, options),
        new PositionFunction(name + "_reject_reason", reason, columns, Form.REASON, options));
  }

  private boolean grades() {
    return columns.isEmpty();
  }

  private String lastArguments() {
    return grades() ? "piles, move" : "piles";
  }

  @Override
  public String description() {
    return "%s(variant, [params,] %s) gives %s".formatted(name, lastArguments(), gives);
  }

  /** Asks Spark only for casts that lose nothing: left to itself it would turn 1.9 into 1. */
  @Override
  public BoundFunction bind(StructType arguments) {
    List<DataType> types = Arrays.stream(arguments.fields()).map(StructField::dataType).toList();
    int piles = types.size() - (grades() ? 2 : 1);
    String expected =
        "expected (variant, %1$s) or (variant, params, %1$s)".formatted(lastArguments());
    if (CallSite.namesArguments()) {
      throw new UnsupportedOperationException(
          "Spark cannot pass named arguments to a catalog's function; "
              + expected
              + ", without names");
    }
    if (piles != 1 && piles != 2) {
      throw new UnsupportedOperationException(expected);
    }
    if (!isText(types.get(0))) {
      throw refuse("variant", types.get(0), "a string");
    }
    StructType row = new StructType().add("variant", DataTypes.StringType);
    if (piles == 2) {
      if (!isText(types.get(1)) && !(types.get(1) instanceof IntegralType)) {
        throw refuse(
            "params",
            types.get(1),
            "a string or an integer; array_join(params, ',') makes one of a list");
      }
      row = row.add("params", DataTypes.StringType);
    }
    row = row.add("piles", positionType("piles", types.get(piles)));
    if (grades()) {
      row = row.add("move", positionType("move", types.get(piles + 1)));
    }
    return RowCall.of(new PositionCall(this, question(row)), false);
  }

  private Question question(StructType row) {
    SharedRules rules = options.rules();
    RowSource source =
        new RowSource(row, ColumnChoices.BY_NAME.forGamesOf(rules.rulebook()), rules);
    return grades()
        ? new GradeQuestion(
            source, AnswerColumns.ofMove("move"), WinnerWords.of(null), options.wording())
        : new LabelQuestion(source, LabelQuestion.Echo.NOTHING, columns, options.maxMoves());
  }

  private static DataType positionType(String name, DataType type) {
    if (isText(type)) {
      return DataTypes.StringType;
    }
    if (type instanceof IntegralType) {
      return ONE_PILE;
    }
    if (type instanceof ArrayType list
        && (list.elementType() instanceof NumericType || isText(list.elementType()))) {
      return type;
    }
    throw refuse(name, type, "a list of numbers such as array(3, 4), a string or an integer");
  }

  private static boolean isText(DataType type) {
    return type instanceof StringType || type.equals(DataTypes.NullType);
  }

  private static UnsupportedOperationException refuse(String name, DataType type, String wanted) {
    return new UnsupportedOperationException(
        name + " is " + type.simpleString() + "; expected " + wanted);
  }
}
