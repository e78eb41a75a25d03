package dev.nimsum.sql.row;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One call in a query, whose arguments are the columns of its function's rows. */
public sealed class RowCall implements ScalarFunction<Object> permits CompiledCall {
  private record Answerer(Thread owner, Function<InternalRow, @Nullable Object[]> cells) {}

  private final RowFunction function;
  private final DataType[] inputTypes;
  private final boolean takesStruct;
  private transient @Nullable Answerer last;

  RowCall(RowFunction function, boolean takesStruct) {
    this.function = function;
    this.takesStruct = takesStruct;
    StructType columns = function.question().source().columns();
    inputTypes =
        takesStruct
            ? new DataType[] {numbered(columns)}
            : Stream.of(columns.fields()).map(StructField::dataType).toArray(DataType[]::new);
  }

  /** With {@code takesStruct}, the columns come as one argument, named as {@link #field}. */
  public static RowCall of(RowFunction function, boolean takesStruct) {
    return CompiledCall.IS_SAFE
        ? new CompiledCall(function, takesStruct)
        : new RowCall(function, takesStruct);
  }

  /** The users' names stay out of SQL. */
  public static String field(int place) {
    return "c" + place;
  }

  private static StructType numbered(StructType columns) {
    StructType numbered = new StructType();
    for (StructField column : columns.fields()) {
      numbered = numbered.add(field(numbered.size()), column.dataType());
    }
    return numbered;
  }

  @Override
  public @Nullable Object produceResult(InternalRow arguments) {
    return answer(
        takesStruct ? arguments.getStruct(0, ((StructType) inputTypes[0]).size()) : arguments);
  }

  final @Nullable Object answer(InternalRow row) {
    // A task has a copy of the call to itself, so only the driver's threads ever take turns.
    Answerer mine = last;
    if (mine == null || !mine.owner.equals(Thread.currentThread())) {
      mine = new Answerer(Thread.currentThread(), function.question().answerer());
      last = mine;
    }
    try {
      return function.result(mine.cells.apply(row));
    } catch (Rejection rejection) {
      return function.result(row, rejection);
    } catch (UsageException refused) {
      throw QueryFailure.of(refused, function.wording());
    }
  }

  @Override
  public DataType[] inputTypes() {
    return inputTypes;
  }

  @Override
  public DataType resultType() {
    return function.resultType();
  }

  @Override
  public String name() {
    return function.name();
  }

  @Override
  public String canonicalName() {
    return "nimsum." + name();
  }

  /** So that Spark groups by a call, and makes it once however often a query has it. */
  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof RowCall call && function.equals(call.function);
  }

  @Override
  public final int hashCode() {
    return function.hashCode();
  }

  /** What plans and the names of result columns show. */
  @Override
  public String toString() {
    return canonicalName();
  }
}
