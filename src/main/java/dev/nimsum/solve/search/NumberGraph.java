package dev.nimsum.solve.search;

import dev.nimsum.error.Rejection;
import dev.nimsum.rules.OptionSink;
import dev.nimsum.rules.Parts;
import java.util.function.LongToIntFunction;
import org.jspecify.annotations.Nullable;

/** A game whose parts are numbers, or lists of them. */
public final class NumberGraph implements GameGraph {
  /** Where one move can lead. */
  @FunctionalInterface
  public interface Options {
    /** Gives every option of a part, perhaps some twice. It may change the array. */
    void list(long[] part, OptionSink out);
  }

  private final Options options;
  private final Parts parts;
  private final @Nullable LongToIntFunction known;
  private final NumberKeys packer = new NumberKeys();

  /** An option falls into these {@code parts}, each of which is solved by itself. */
  public NumberGraph(Options options, Parts parts) {
    this(options, parts, null);
  }

  /** {@code known} gives values of one-number parts that need no search, or a negative number. */
  public NumberGraph(Options options, Parts parts, @Nullable LongToIntFunction known) {
    this.options = options;
    this.parts = parts;
    this.known = known;
  }

  @Override
  public int split(long[] numbers, int from, int to, Keys out) {
    int total = 0;
    int length = parts.lengthIn(to - from);
    int at = from;
    for (boolean isLeft = at < to || parts.isWhole(); isLeft; isLeft = at < to) {
      int value = known == null ? -1 : known.applyAsInt(numbers[at]);
      if (value >= 0) {
        total ^= value;
      } else {
        packer.add(numbers, at, at + length, out);
      }
      at += length;
    }
    return total;
  }

  @Override
  public void listOptions(long[] keys, int at, OptionKeys out) {
    options.list(
        packer.numbers(keys, at),
        (numbers, count) -> {
          if (out.wantsNext()) {
            out.end(split(numbers, 0, count, out));
          }
        });
  }

  @Override
  public float size(long[] keys, int at) {
    long[] part = packer.numbers(keys, at);
    return sizeOf(part, 0, part.length);
  }

  public static float sizeOf(long[] numbers, int from, int to) {
    float sum = 0;
    for (int at = from; at < to; at++) {
      sum += (float) numbers[at];
    }
    return sum;
  }

  @Override
  public String show(long[] keys, int at) {
    return Rejection.show(packer.numbers(keys, at));
  }
}
