package dev.nimsum.sql.row;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.MutableURLClassLoader;
import org.jspecify.annotations.Nullable;

/**
 * A call that Spark's generated code makes itself, which spares copying each row. Spark looks for
 * the {@code invoke} that has the arguments' types, and else for {@link #produceResult}, and finds
 * only those declared right here.
 */
public final class CompiledCall extends RowCall {
  /**
   * Generated code names this class, so every thread must find it, and the same copy of it. That
   * holds for the jars that Spark was started with. One that is added later is known to a single
   * thread, or on Spark Connect is loaded anew from time to time.
   */
  static final boolean IS_SAFE = isFromSparksStart(CompiledCall.class.getClassLoader());

  /**
   * In an array, so that it is no constant and the JIT cannot inline through it. Else nimsum would
   * use up all that may be inlined into Spark's generated method, whose loops would then make calls
   * for every pile.
   */
  private static final MethodHandle[] ANSWER = {findAnswer()};

  CompiledCall(RowFunction function, boolean takesStruct) {
    super(function, takesStruct);
  }

  private static boolean isFromSparksStart(ClassLoader loader) {
    return loader.equals(SparkContext.class.getClassLoader())
        || loader.getClass().equals(MutableURLClassLoader.class);
  }

  private static MethodHandle findAnswer() {
    try {
      return MethodHandles.lookup()
          .findVirtual(
              RowCall.class, "answer", MethodType.methodType(Object.class, InternalRow.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  public @Nullable Object invoke(InternalRow columns) {
    try {
      return ANSWER[0].invokeExact((RowCall) this, columns);
    } catch (Throwable failure) {
      return ExceptionUtils.rethrow(failure);
    }
  }

  public @Nullable Object invoke(@Nullable UTF8String variant, @Nullable ArrayData piles) {
    return answerFor(variant, piles);
  }

  public @Nullable Object invoke(@Nullable UTF8String variant, @Nullable UTF8String piles) {
    return answerFor(variant, piles);
  }

  public @Nullable Object invoke(@Nullable UTF8String variant, @Nullable Decimal pile) {
    return answerFor(variant, pile);
  }

  public @Nullable Object invoke(
      @Nullable UTF8String variant, @Nullable UTF8String params, @Nullable ArrayData piles) {
    return answerFor(variant, params, piles);
  }

  public @Nullable Object invoke(
      @Nullable UTF8String variant, @Nullable UTF8String params, @Nullable UTF8String piles) {
    return answerFor(variant, params, piles);
  }

  public @Nullable Object invoke(
      @Nullable UTF8String variant, @Nullable UTF8String params, @Nullable Decimal pile) {
    return answerFor(variant, params, pile);
  }

  private @Nullable Object answerFor(@Nullable Object... columns) {
    return invoke(new GenericInternalRow(columns));
  }

  @Override
  public @Nullable Object produceResult(InternalRow arguments) {
    return super.produceResult(arguments);
  }
}
