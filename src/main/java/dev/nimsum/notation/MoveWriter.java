package dev.nimsum.notation;

import dev.nimsum.rules.Boards;
import dev.nimsum.rules.Move;
import java.nio.charset.StandardCharsets;
import java.util.stream.LongStream;

/** Spells moves as UTF-8 bytes. It is reused from move to move, and allocates only to grow. */
public final class MoveWriter {
  /** A number of a move's code takes no more than this, with what separates it from the next. */
  public static final int MOST_BYTES_A_NUMBER = 20;

  static final String POINT = "point";
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> 10 * power).limit(MOST_BYTES_A_NUMBER - 1).toArray();

  private byte[] text = {};
  private int length;

  /** Replaces its text by that of the move with this {@linkplain Move#code code}. */
  public MoveWriter write(long[] code, int from, int to) {
    if (text.length < MOST_BYTES_A_NUMBER * (to - from)) {
      text = new byte[MOST_BYTES_A_NUMBER * (to - from)];
    }
    length = 0;
    for (int at = from; at < to; at = Move.endOfChange(code, at)) {
      if (at > from) {
        write(' ');
      }
      writeChange(code, at);
    }
    return this;
  }

  private void writeChange(long[] code, int at) {
    if (code[at] == Move.BOARDS) {
      for (byte unit :
          Boards.text(code, at + 2, Move.endOfChange(code, at)).getBytes(StandardCharsets.UTF_8)) {
        text[length++] = unit;
      }
      return;
    }
    if (code[at] == Move.ALL) {
      write('[');
      writeParts(code, at, ' ');
      write(']');
      return;
    }
    writeNumber(code[at]);
    write(':');
    if (code[at + 1] == Move.POINTS) {
      POINT.chars().forEach(letter -> write((char) letter));
    } else if (code[at + 1] == 0) {
      write('0');
    } else {
      writeParts(code, at, '+');
    }
  }

  private void writeParts(long[] code, int at, char separator) {
    for (int i = 0; i < code[at + 1]; i++) {
      if (i > 0) {
        write(separator);
      }
      writeNumber(code[at + 2 + i]);
    }
  }

  private void write(char letter) {
    text[length++] = (byte) letter;
  }

  private void writeNumber(long number) {
    // 1233 / 4096 is just under log10(2), so this guess is right or one short.
    int digits = ((64 - Long.numberOfLeadingZeros(number | 1)) * 1233) >>> 12;
    digits += (number | 1) >= POWERS_OF_TEN[digits] ? 1 : 0;
    long rest = number;
    for (int at = length + digits - 1; at >= length; at--) {
      long tenth = rest / 10;
      text[at] = (byte) ('0' + rest - 10 * tenth);
      rest = tenth;
    }
    length += digits;
  }

  /** The first {@link #length} bytes are the text. */
  public byte[] bytes() {
    return text;
  }

  public int length() {
    return length;
  }

  @Override
  public String toString() {
    return new String(text, 0, length, StandardCharsets.UTF_8);
  }
}
