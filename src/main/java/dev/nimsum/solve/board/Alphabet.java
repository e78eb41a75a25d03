package dev.nimsum.solve.board;

import java.util.Arrays;

/**
 * Numbers the characters of cells as they are met, so that a cell takes few bits. All dead ones
 * have the code 0. Thread-safe.
 */
final class Alphabet {
  /** The code of a character that has none yet. */
  static final int NEW = Character.MAX_VALUE + 1;

  private final boolean hasDead;
  private volatile int[] codes = {};
  private volatile char[] characters = {};

  Alphabet(String dead) {
    hasDead = !dead.isEmpty();
    dead.chars().forEach(character -> assign((char) character, 0));
  }

  boolean hasDead() {
    return hasDead;
  }

  /** By character, as far as they are known now. Not to be changed. */
  int[] codes() {
    return codes;
  }

  /** By code. Not to be changed. */
  char[] characters() {
    return characters;
  }

  /** Writes the codes of some cells from this index on, and returns their OR. */
  int encode(char[] cells, char[] out, int start) {
    int[] known = codes;
    int all = 0;
    for (int i = 0; i < cells.length; i++) {
      int code = cells[i] < known.length ? known[cells[i]] : NEW;
      code = code == NEW ? add(cells[i]) : code;
      out[start + i] = (char) code;
      all |= code;
    }
    return all;
  }

  private synchronized int add(char character) {
    if (character >= codes.length || codes[character] == NEW) {
      assign(character, characters.length);
    }
    return codes[character];
  }

  private void assign(char character, int code) {
    if (code == characters.length) {
      char[] more = Arrays.copyOf(characters, code + 1);
      more[code] = character;
      characters = more;
    }
    int[] more = Arrays.copyOf(codes, Math.max(codes.length, character + 1));
    Arrays.fill(more, codes.length, more.length, NEW);
    more[character] = code;
    codes = more;
  }
}
