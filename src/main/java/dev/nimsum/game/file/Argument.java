package dev.nimsum.game.file;

import dev.nimsum.error.Rejection;
import dev.nimsum.rules.Boards;
import dev.nimsum.rules.OptionSink;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a method of a rule file is called on, and where its moves go. Its {@code toString} shows it
 * in a message.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
sealed interface Argument {
  /** Sends the body's moves there, and returns a copy that the rules may change. */
  Object handTo(RuleBody body);

  record OfNumbers(long[] numbers, @Nullable OptionSink out) implements Argument {
    OfNumbers(long[] numbers) {
      this(numbers, null);
    }

    @Override
    public Object handTo(RuleBody body) {
      body.sink = out;
      return numbers.clone();
    }

    @Override
    public String toString() {
      return Rejection.show(numbers);
    }
  }

  /** With what {@link AnswerCalls#valueOf} needs: the numbers in a part, and the game's values. */
  record ToAnswer(long[] piles, int width, ToLongFunction<long[]> values) implements Argument {
    @Override
    public Object handTo(RuleBody body) {
      return piles.clone();
    }

    @Override
    public String toString() {
      return Rejection.show(piles);
    }
  }

  record OfBoard(char[][] cells, Consumer<char[][]> out) implements Argument {
    @Override
    public Object handTo(RuleBody body) {
      body.boardSink = out;
      return Boards.copyOf(cells);
    }

    @Override
    public String toString() {
      return Boards.show(cells);
    }
  }
}
