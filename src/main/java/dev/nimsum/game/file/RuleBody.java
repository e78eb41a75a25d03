package dev.nimsum.game.file;

import dev.nimsum.error.Rejection;
import dev.nimsum.rules.OptionSink;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The class that a rule file's methods become part of. An instance serves one call at a time. */
public abstract class RuleBody {
  /** Carries what a sink has thrown past any {@code catch} in the rules. */
  static final class Escape extends Error {
    final RuntimeException thrown;

    Escape(RuntimeException thrown) {
      super(null, null, false, false);
      this.thrown = thrown;
    }
  }

  /** The numbers behind the variant's name. */
  protected final long[] params;

  private final long[] few = new long[2];
  private final Meter meter = Meter.ofThisThread();
  @Nullable OptionSink sink;
  int width = 1;

  protected RuleBody(long[] params) {
    this.params = params;
  }

  // The fixed forms spare the usual moves an array.
  protected final void move(long one) {
    few[0] = one;
    give(few, 1, one);
  }

  protected final void move(long one, long other) {
    few[0] = one;
    few[1] = other;
    give(few, 2, one | other);
  }

  protected final void move(long... numbers) {
    long all = 0;
    for (long number : numbers) {
      all |= number;
    }
    give(numbers, numbers.length, all);
  }

  private void give(long[] numbers, int count, long all) {
    if (sink == null || all < 0 || (width > 1 && count % width != 0)) {
      throw misuse(Arrays.copyOf(numbers, count), all < 0);
    }
    meter.charge(1 + count / 8);
    int line = meter.line;
    try {
      sink.accept(numbers, count);
      meter.line = line;
    } catch (RuntimeException e) {
      throw new Escape(e);
    } catch (OutOfMemoryError e) {
      meter.line = 0;
      throw e;
    }
  }

  private IllegalArgumentException misuse(long[] numbers, boolean isNegative) {
    return new IllegalArgumentException(
        "the move "
            + Rejection.show(numbers)
            + (sink == null
                ? " is made outside part and position"
                : isNegative
                    ? " has a negative number"
                    : " is no whole number of parts of " + width));
  }
}
