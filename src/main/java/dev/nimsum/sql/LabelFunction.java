package dev.nimsum.sql;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Moves;
import java.io.Serializable;
import java.util.Locale;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * {@code internal.label_none(position)} and its like, which the Java API labels a Dataset with. The
 * position is a struct of input columns, and the result has the columns that come with the moves.
 */
public record LabelFunction(Moves moves, CatalogOptions options)
    implements UnboundFunction, Serializable {
  static String nameFor(Moves moves) {
    return "internal.label_" + moves.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String name() {
    return nameFor(moves);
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

    public InternalRow invoke(InternalRow row) {
      ThreadLocal<RowLabeler> mine = labelers;
      if (mine == null) {
        mine =
            ThreadLocal.withInitial(
                () -> new RowLabeler(position, LabelColumn.with(function.moves), function.options));
        labelers = mine;
      }
      try {
        return mine.get().label(row);
      } catch (Rejection rejection) {
        throw function.options.wording().failure("cannot label a row", rejection, "try_winner");
      } catch (UsageException faultyRules) {
        throw function.options.wording().failure(faultyRules);
      }
    }

    @Override
    public DataType[] inputTypes() {
      return new DataType[] {position};
    }

    @Override
    public DataType resultType() {
      return RowLabeler.resultType(LabelColumn.with(function.moves));
    }

    @Override
    public String name() {
      return function.name();
    }

    @Override
    public String toString() {
      return "nimsum." + name();
    }
  }
}
