package dev.nimsum.sql;

import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * {@code internal.label(position, moveLimit)}, which the Java API labels a Dataset with. The
 * position is a struct of input columns, and the result has every column that a job can add.
 */
public record LabelFunction(SharedRules rulebook, int maxMoves)
    implements UnboundFunction, Serializable {
  public static final String NAME = "internal.label";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "serves dev.nimsum.api.Labeler, and may change in any release";
  }

  @Override
  public BoundFunction bind(StructType arguments) {
    return new Bound(this, (StructType) arguments.fields()[0].dataType());
  }

  /** Public, since Spark's generated code calls {@link #invoke}. */
  public static final class Bound implements ScalarFunction<InternalRow> {
    private final LabelFunction function;
    private final StructType position;
    private transient @Nullable ThreadLocal<RowLabeler> labelers;

    private Bound(LabelFunction function, StructType position) {
      this.function = function;
      this.position = position;
    }

    public InternalRow invoke(InternalRow row, int moveLimit) {
      ThreadLocal<RowLabeler> mine = labelers;
      if (mine == null) {
        mine =
            ThreadLocal.withInitial(() -> new RowLabeler(position, function.rulebook.rulebook()));
        labelers = mine;
      }
      return mine.get().label(row, Math.min(moveLimit, function.maxMoves));
    }

    @Override
    public DataType[] inputTypes() {
      return new DataType[] {position, DataTypes.IntegerType};
    }

    @Override
    public DataType resultType() {
      return RowLabeler.RESULT;
    }

    @Override
    public String name() {
      return NAME;
    }

    @Override
    public String toString() {
      return "nimsum." + NAME;
    }
  }
}
