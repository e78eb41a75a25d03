package dev.nimsum.bench;

import java.util.stream.IntStream;

/** Grundy values straight from the rules: every option of every pile, then the least value left. */
public final class PlainMex {
  private final int[] values;
  // Holds the last pile that had an option of each value, so it is never cleared.
  private final int[] seenAt = new int[1 << 16];

  private PlainMex(int largestPile) {
    values = new int[largestPile + 1];
  }

  /** Prints {@code pile,grundy} as {@code nimsum table} does. Arguments: a game and a pile. */
  public static void main(String[] arguments) {
    int[] values = table(arguments[0], Integer.parseInt(arguments[1]));
    StringBuilder text = new StringBuilder("pile,grundy\n");
    for (int pile = 0; pile < values.length; pile++) {
      text.append(pile).append(',').append(values[pile]).append('\n');
    }
    System.out.print(text);
  }

  static int[] table(String game, int largestPile) {
    if (game.equals("subtraction:squares")) {
      int roots = (int) Math.sqrt(largestPile);
      return subtraction(IntStream.rangeClosed(1, roots).map(n -> n * n).toArray(), largestPile);
    }
    PlainMex table = new PlainMex(largestPile);
    for (int pile = 1; pile <= largestPile; pile++) {
      switch (game) {
        case "officers" -> table.seeSplits(pile, pile - 1, pile > 1 ? 0 : 1, (pile - 1) / 2);
        case "grundy" -> table.seeSplits(pile, pile, 1, (pile - 1) / 2);
        case "kayles" -> {
          table.seeSplits(pile, pile - 1, 0, (pile - 1) / 2);
          table.seeSplits(pile, pile - 2, 0, Math.floorDiv(pile - 2, 2));
        }
        default -> throw new IllegalArgumentException("no plain rule for " + game);
      }
      table.settle(pile);
    }
    return table.values;
  }

  static int[] subtraction(int[] takes, int largestPile) {
    PlainMex table = new PlainMex(largestPile);
    for (int pile = 1; pile <= largestPile; pile++) {
      for (int take : takes) {
        if (take <= pile) {
          table.seenAt[table.values[pile - take]] = pile;
        }
      }
      table.settle(pile);
    }
    return table.values;
  }

  /** By the free cells of a board, with a bit for each. */
  static byte[] cram(int height, int width) {
    byte[] values = new byte[1 << (height * width)];
    for (int free = 0; free < values.length; free++) {
      int seen = 0;
      for (int cell = 0; cell < height * width; cell++) {
        int down = (1 + (1 << width)) << cell;
        int across = 3 << cell;
        seen |= (free & down) == down ? 1 << values[free ^ down] : 0;
        seen |=
            (free & across) == across && (cell + 1) % width > 0 ? 1 << values[free ^ across] : 0;
      }
      values[free] = (byte) Integer.numberOfTrailingZeros(~seen);
    }
    return values;
  }

  private void seeSplits(int pile, int left, int leastPart, int mostPart) {
    for (int part = leastPart; part <= mostPart; part++) {
      seenAt[values[part] ^ values[left - part]] = pile;
    }
  }

  private void settle(int pile) {
    while (seenAt[values[pile]] == pile) {
      values[pile]++;
    }
  }
}
