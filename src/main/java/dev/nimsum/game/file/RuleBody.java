package dev.nimsum.game.file;

import dev.nimsum.error.Rejection;
import dev.nimsum.rules.Boards;
import dev.nimsum.rules.OptionSink;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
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
  @Nullable Consumer<char[][]> boardSink;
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

  protected final void move(char[][] cells) {
    checkBoard(cells);
    Consumer<char[][]> out = boardSink;
    if (out == null) {
      throw new IllegalArgumentException("the move to a board is made outside board");
    }
    meter.charge(1 + Boards.cellsOf(cells) / 8);
    int line = meter.line;
    try {
      out.accept(cells);
      meter.line = line;
    } catch (RuntimeException | OutOfMemoryError e) {
      throw escape(e, meter);
    }
  }

  private static void checkBoard(char[][] cells) {
    for (int row = 1; row < cells.length; row++) {
      if (cells[row].length != cells[0].length) {
        throw new IllegalArgumentException(
            "a move gives a ragged board: row %s has %s cells and row 1 has %s"
                .formatted(row + 1, cells[row].length, cells[0].length));
      }
    }
    if (cells.length > 0 && (long) cells.length * cells[0].length > Boards.MOST_CELLS) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "a move gives a board of %d by %d cells, and the limit is %,d cells",
              cells.length,
              cells[0].length,
              Boards.MOST_CELLS));
    }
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
    } catch (RuntimeException | OutOfMemoryError e) {
      throw escape(e, meter);
    }
  }

  /** What nimsum's own code throws is no fault of the rules. */
  static Error escape(Throwable thrown, Meter meter) {
    if (thrown instanceof RuntimeException failure) {
      return new Escape(failure);
    }
    meter.line = 0;
    return (Error) thrown;
  }

  private IllegalArgumentException misuse(long[] numbers, boolean isNegative) {
    return new IllegalArgumentException(
        "the move "
            + Rejection.show(numbers)
            + (sink == null
                ? boardSink == null
                    ? " is made outside part and position"
                    : " is numbers; give move the next board"
                : isNegative
                    ? " has a negative number"
                    : " is no whole number of parts of " + width));
  }
}
