package dev.nimsum.rules;

/** Receives options as bare numbers, which is all that a solver needs of them. */
@FunctionalInterface
public interface OptionSink {
  /** Takes one option: the first {@code count} of these numbers, which it must not keep. */
  void accept(long[] numbers, int count);
}
