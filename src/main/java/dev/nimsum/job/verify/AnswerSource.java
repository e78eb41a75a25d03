package dev.nimsum.job.verify;

import dev.nimsum.error.Message;
import dev.nimsum.job.verify.stats.Outcomes;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.read.Source;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the answers to be checked come from. */
public interface AnswerSource {
  /** For the report's heading, such as {@code solver ./nim, protocol cases}. */
  Message describe();

  /** How it spells the winners. */
  WinnerWords words();

  /** Whether every answer may give a Grundy value. If not, one is found only where it is given. */
  boolean needsGrundy();

  /** The text of an answer, if it is printed as a judge's is. */
  default AnswerFormat format() {
    return AnswerFormat.USUAL;
  }

  /** The columns of the input that it needs as numbers. */
  default List<String> numberColumns() {
    return List.of();
  }

  /** The files that it reads, which the output must not overlap. */
  default List<Source> sources() {
    return List.of();
  }

  /** Empty if the answers are stored. */
  default List<String> solverNames() {
    return List.of();
  }

  /** Whether a row may have several answers, so that files must say whose each is. */
  default boolean namesSolvers() {
    return false;
  }

  /** Whether an id may have many answers, for pass@k. */
  default boolean hasSamples() {
    return false;
  }

  /** How its rows are paired with those of a baseline; null unless its answers are in columns. */
  default Outcomes.@Nullable Key pairedBy() {
    return null;
  }

  /** Checks every row of the input. */
  Checked check(Verification verification) throws IOException;
}
