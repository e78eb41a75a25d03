package dev.nimsum.protocol.layout;

import dev.nimsum.protocol.layout.Item.Block;
import dev.nimsum.protocol.layout.Item.Count;
import dev.nimsum.protocol.layout.Item.Repeat;
import dev.nimsum.protocol.layout.Item.Value;
import java.io.Serializable;
import java.util.function.Predicate;

/**
 * How many numbers of one source a case has, or rows a board: so many, plus so many more for each
 * unit of one count.
 *
 * @param slot that count; {@link Item#NONE} if there is none
 */
record Length(long fixed, long step, int slot) implements Serializable {
  /** One that follows from several counts, or from a column. */
  static final Length IRREGULAR = new Length(0, 1, -2);

  static final Length ZERO = new Length(0, 0, Item.NONE);

  static Length of(Item item, int source) {
    return of(item, value -> value.source() == source);
  }

  static Length of(Item item, Predicate<Value> counted) {
    return count(item, each -> each instanceof Value value && counted.test(value));
  }

  static Length ofRows(Item item) {
    return count(item, Item.Row.class::isInstance);
  }

  private static Length count(Item item, Predicate<Item> counted) {
    if (item instanceof Block block) {
      return block.items().stream().map(each -> count(each, counted)).reduce(ZERO, Length::plus);
    }
    if (item instanceof Repeat repeat) {
      Length once = count(repeat.item(), counted);
      return repeat.holdsCase() || once.equals(ZERO) ? once : once.repeated(repeat);
    }
    return counted.test(item) ? new Length(1, 0, Item.NONE) : ZERO;
  }

  private Length plus(Length other) {
    boolean isRegular =
        slot >= Item.NONE
            && other.slot >= Item.NONE
            && (slot == other.slot || step == 0 || other.step == 0);
    return isRegular
        ? new Length(fixed + other.fixed, step + other.step, Math.max(slot, other.slot))
        : IRREGULAR;
  }

  private Length repeated(Repeat repeat) {
    if (equals(IRREGULAR) || Math.abs(fixed) + step > Integer.MAX_VALUE) {
      return IRREGULAR;
    }
    if (repeat.by() == null) {
      return new Length(fixed * repeat.more(), step * repeat.more(), slot);
    }
    return step == 0 && repeat.by() instanceof Count count
        ? new Length(fixed * repeat.more(), fixed, count.slot())
        : IRREGULAR;
  }
}
