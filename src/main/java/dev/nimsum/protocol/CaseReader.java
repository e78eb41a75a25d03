package dev.nimsum.protocol;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.notation.PileBuffer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads cases one at a time, as a solver would, and holds the last. */
public abstract class CaseReader {
  /** In one list of a case. */
  public static final int MOST_NUMBERS = 1_000_000;

  protected static final String A_PILE = "a pile from 0 to 2^63-1";

  protected final InputText input;
  private final ProtocolName protocol;
  private final PileBuffer piles = new PileBuffer();
  private long caseNumber;

  protected CaseReader(ProtocolName protocol, InputText input) {
    this.protocol = protocol;
    this.input = input;
  }

  /** Reads the next case, if there is one. Input that does not fit is a {@link UsageException}. */
  public abstract boolean next() throws IOException;

  /** Counts a case, and makes room for its piles. */
  protected final void startCase() {
    caseNumber++;
    piles.clear();
  }

  /** None is negative. The buffer is reused. */
  public final PileBuffer piles() {
    return piles;
  }

  /** The text of the case's boards, which may yet be rejected; null if it has piles instead. */
  public @Nullable String board() {
    return null;
  }

  /** The numbers of one of the {@link Capacity#columns}. */
  public long[] column(String name) {
    throw new IllegalArgumentException("no column " + name);
  }

  /** Null unless the case names it. */
  public @Nullable String variant() {
    return null;
  }

  /** As in {@code 2,5}; null unless the case has them, or lists its set. */
  public @Nullable String params() {
    return null;
  }

  /** Counted from 1. */
  public final long caseNumber() {
    return caseNumber;
  }

  /** Whether this case is the first of its group. */
  public boolean startsGroup() {
    return caseNumber == 1;
  }

  /** The line on which this case starts. */
  public long line() {
    return input.line();
  }

  /** Where the reader stands, for a message. */
  public final String place() {
    return input.place() + (caseNumber == 0 ? "" : ", case " + caseNumber);
  }

  /** For input that does not fit. */
  public final UsageException broken(String expected, String found) {
    return Refusal.BAD_INPUT.because(
        "%s: %s expects %s, but found %s", place(), protocol.describe(), expected, found);
  }

  /** For a case that has no answer. */
  public final UsageException refusal(Rejection rejection) {
    return Refusal.BAD_INPUT.because("%s: %s", place(), rejection.message()).causedBy(rejection);
  }
}
