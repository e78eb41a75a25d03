package dev.nimsum.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.game.catalog.Rulebook;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The text that a solver reads in one run.
 *
 * @param cases those that were given, and any that fill the input up
 * @param groupStarts the indexes of the cases that come first in their group
 * @param standIns the indexes of the cases that take the place of one with no true answer
 */
public record SolverInput(String text, List<Case> cases, BitSet groupStarts, BitSet standIns) {
  private static final int LONGEST_ANSWERS = 250_000_000;

  public SolverInput(String text, List<Case> cases, BitSet groupStarts) {
    this(text, cases, groupStarts, new BitSet());
  }

  /** For cases that are all one group. */
  public static SolverInput of(String text, List<Case> cases) {
    return new SolverInput(text, cases, BitSet.valueOf(new long[] {1}));
  }

  /**
   * The text in pieces, for a solver that gets one case at a time. Each ends with its case's last
   * line, and one more has what follows the last case.
   */
  public List<String> pieces(Protocol protocol) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    InputText input = InputText.ofFile("the input", new ByteArrayInputStream(bytes));
    CaseReader reader = protocol.read(input);
    List<String> pieces = new ArrayList<>();
    int from = 0;
    for (int i = 0; i < cases.size() && reader.next(); i++) {
      int to = pastLineEnd(bytes, Math.max(from, (int) input.offset()));
      // An empty list has its line. Any other blank line must not be taken for a move.
      to = cases.get(i).piles().length == 0 ? pastLineEnd(bytes, to) : to;
      String piece = new String(bytes, from, to - from, UTF_8);
      pieces.add(piece.endsWith("\n") ? piece : piece + "\n");
      from = to;
    }
    pieces.add(new String(bytes, from, bytes.length - from, UTF_8));
    return pieces;
  }

  /** Passes the rest of a line, as far as it is blank. */
  private static int pastLineEnd(byte[] bytes, int from) {
    int at = from;
    while (at < bytes.length && bytes[at] != '\n' && (bytes[at] & 0xFF) <= ' ') {
      at++;
    }
    return at < bytes.length && bytes[at] == '\n' ? at + 1 : at;
  }

  /** The characters that a rule file gives for its cases. It refuses more than a test may have. */
  public long answerLength() {
    long length = cases.stream().mapToLong(Case::answerLength).sum();
    if (length > LONGEST_ANSWERS) {
      throw Refusal.PAST_LIMIT.because(
          "{answer} gives %s million characters for one input of %s cases, and the limit is %s million; lower %s or %s",
          length / 1_000_000,
          cases.size(),
          LONGEST_ANSWERS / 1_000_000,
          Setting.CASES_PER_FILE,
          Setting.SIZE);
    }
    return length;
  }

  /** What a correct solver prints for it, with these words where an answer is just a winner. */
  public String answers(Protocol protocol, WinnerWords words, Rulebook rulebook) {
    StringBuilder answers = new StringBuilder((int) answerLength());
    for (int i = 0; i < cases.size(); i++) {
      answers
          .append(i == 0 ? "" : protocol.format().joint(groupStarts.get(i)))
          .append(protocol.answer(cases.get(i).label(rulebook), i + 1L, words));
    }
    return answers.append('\n').toString();
  }
}
