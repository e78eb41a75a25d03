package dev.nimsum.game.search;

/** What a search must know of a game: where one move can lead. */
@FunctionalInterface
public interface Rules {
  /** Takes one option: the first {@code count} of these numbers, which it must not keep. */
  @FunctionalInterface
  interface Sink {
    void accept(long[] numbers, int count);
  }

  /** Gives every option of a position, perhaps some twice. It may change the array. */
  void list(long[] position, Sink out);
}
