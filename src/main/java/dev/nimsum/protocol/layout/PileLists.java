package dev.nimsum.protocol.layout;

import dev.nimsum.protocol.layout.Item.Block;
import dev.nimsum.protocol.layout.Item.Repeat;

/** Tells whether a layout leaves open which of its piles make up a part. */
final class PileLists {
  private PileLists() {}

  /** Two lists may be read one after the other, or side by side. */
  static boolean areAmbiguous(Item layout, int width) {
    return count(layout, width, false) > 1;
  }

  /** How many lists in the item repeat less than whole parts; 2 for any more. */
  private static int count(Item item, int width, boolean isRepeated) {
    if (item instanceof Block block) {
      return block.items().stream().mapToInt(each -> count(each, width, isRepeated)).sum();
    }
    if (!(item instanceof Repeat repeat)) {
      return 0;
    }
    if (repeat.holdsCase()) {
      return count(repeat.item(), width, false);
    }
    if (isRepeated && Length.of(repeat, Item.PILES).equals(new Length(width, 0, Item.NONE))) {
      return 0;
    }
    if (count(repeat.item(), width, true) > 0) {
      return 2;
    }
    return Length.of(repeat.item(), Item.PILES).fixed() % width == 0 ? 0 : 1;
  }
}
