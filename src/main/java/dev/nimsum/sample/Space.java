package dev.nimsum.sample;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.play.Game;
import dev.nimsum.play.TakeSet;
import dev.nimsum.sample.require.Leeway;
import dev.nimsum.sample.require.PileRepair;
import dev.nimsum.sample.require.Term;
import dev.nimsum.sample.stress.PilePattern;
import dev.nimsum.sample.stress.TreePattern;
import dev.nimsum.solve.Sampler;
import java.io.Serializable;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The positions of one game whose number of piles, and each pile's size, are in range; or those
 * that play reaches from some starts.
 *
 * @param step the numbers of piles lie this far apart
 * @param board the bound of each pile, or empty
 * @param played the starts, if there are any. {@code piles} then has their lengths.
 * @param columns the params that were drawn for it
 * @param repair null unless something is required of the piles
 */
record Space(
    Game game,
    Range piles,
    Range size,
    int step,
    List<Long> board,
    @Nullable Starts played,
    @Nullable String listedParams,
    Map<String, long[]> columns,
    @Nullable PileRepair repair)
    implements Serializable {

  /** Numbers every position of a space, or one of each set of equivalent ones. */
  interface Census extends Serializable {
    /** Any size from here on is given as this. */
    long UNCOUNTED = 1_000_000_000_000_000_000L;

    /** If that is more than {@code most}, it may be given as {@link #UNCOUNTED}. */
    long size(long most);

    /** Writes the position of a number below a size that was counted. */
    void get(long number, Draft draft);

    /** Whether it gives each position in only one of its orders, of which any other would do. */
    default boolean isAscending() {
      return false;
    }
  }

  /** Narrows the number of piles to what the game takes. */
  static Space of(
      Game game,
      SampleRequest request,
      @Nullable String listedParams,
      Map<String, long[]> columns) {
    SampleRequest.Shape shape = request.shape();
    if (!shape.starts().isEmpty()) {
      Starts starts = new Starts(game, request);
      IntSummaryStatistics lengths =
          starts.positions().stream().mapToInt(start -> start.length).summaryStatistics();
      return new Space(
          game,
          new Range(lengths.getMin(), lengths.getMax()),
          new Range(0, Long.MAX_VALUE),
          1,
          List.of(),
          starts,
          listedParams,
          columns,
          null);
    }
    if (game.form().isBoards()) {
      throw Refusal.BAD_SETTING.because(
          "%s is played on boards, which are made by random play; give the first one, as in %s ..../..../....",
          game, Setting.START);
    }
    Sampler sampler = game.solver();
    int step = Math.max(shape.step(), game.form().parts().step());
    Range asked =
        Objects.requireNonNullElse(
            shape.piles(),
            new Range(Math.max(1, shape.step()), Math.max(step, sampler.usualMostPiles())));
    Range taken =
        new Range(
            game.form().fewestPiles(),
            Math.min(
                game.form().mostPiles(),
                sampler.mostPiles(request.variants().size() > 1 ? 0 : asked.min())));
    long min =
        Math.max(
            asked.min() + Math.floorMod(-asked.min(), game.form().parts().step()), taken.min());
    long max = Math.min(asked.max(), taken.max());
    if (min > max && (request.variants().size() == 1 || !shape.board().isEmpty())) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s, but a position of %s has %s numbers; let the range include that",
          Setting.PILES, asked, game, step > 1 ? "a multiple of " + step : taken);
    }
    min = Math.min(min, taken.max());
    max = Math.max(min, max);
    Range size = Objects.requireNonNullElse(shape.size(), new Range(0, sampler.usualLargestPile()));
    return new Space(
        game,
        new Range(min, max - (max - min) % step),
        size,
        step,
        shape.board(),
        null,
        listedParams,
        columns,
        null);
  }

  /** Cuts the ranges down to a settled leeway. Null if no number of piles is left. */
  @Nullable Space within(Leeway leeway, PileRepair repair) {
    Leeway.Span length = leeway.length(Term.PILES);
    long min = length.min() + Math.floorMod(piles.min() - length.min(), step);
    long max = length.max() - Math.floorMod(length.max() - piles.min(), step);
    Range sizes = board.isEmpty() ? Range.of(leeway.values(Term.PILES)) : size;
    return min > max
        ? null
        : new Space(
            game, new Range(min, max), sizes, step, board, null, listedParams, columns, repair);
  }

  /** Builds its table, and refuses sizes that the game has no answer for. */
  void checkSize() {
    if (isPlayed()) {
      starts().checkSize();
      return;
    }
    long[] largest = new long[(int) Math.max(step, Math.min(piles.min(), 12))];
    largest[0] = size.max();
    try {
      game.evaluate(game.rules().legalize(largest));
    } catch (Rejection tooLarge) {
      throw Refusal.PAST_LIMIT
          .because("%s is %s, but %s", Setting.SIZE, size, tooLarge.message())
          .causedBy(tooLarge);
    } catch (UsageException failure) {
      // Rules of the user's need not take the zeros that it was filled up with.
    }
  }

  boolean isPlayed() {
    return played != null;
  }

  Starts starts() {
    return Objects.requireNonNull(played);
  }

  Space with(Range otherPiles, Range otherSize) {
    return new Space(
        game, otherPiles, otherSize, step, List.of(), null, listedParams, columns, repair);
  }

  /** The nearest number of piles, going down, that a position may have. */
  int fitting(long count) {
    return (int) (step == 1 ? count : count - (count - piles.min()) % step);
  }

  boolean allows(int index, long pile) {
    return pile >= size.min()
        && pile <= (board.isEmpty() || index >= board.size() ? size.max() : board.get(index));
  }

  /** The shapes of tree, if its positions are trees. */
  List<PilePattern> trees() {
    SeededDice dice = new SeededDice();
    dice.restart(0, 0, size);
    return TreePattern.of(
        game, fitting(Math.max(piles.min(), Math.min(piles.max(), TreePattern.PROBED))), dice);
  }

  /** Its subtraction set as it is listed; null unless it has a finite one. */
  @Nullable String listedSet() {
    return game.takeSet() == TakeSet.FINITE ? listedParams : null;
  }

  Sampler sampler() {
    return game.solver();
  }

  long fingerprint(long[] position, int count) {
    return Equivalence.fingerprint(game.rules(), position, count);
  }

  /** Added to a fingerprint, it keeps the positions of different params apart. */
  long rulesFingerprint() {
    return columns.isEmpty()
        ? 0
        : game.toString().chars().asLongStream().reduce(0, SeededDice::mix);
  }

  Message describe() {
    if (isPlayed()) {
      return starts().describe();
    }
    return repair == null
        ? describeRanges()
        : Message.of("%s under %s", describeRanges(), repair.requirements().describe());
  }

  Message describeRanges() {
    return board.isEmpty()
        ? Message.of("%s with %s %s and %s %s", game, Setting.PILES, piles, Setting.SIZE, size)
        : Message.of(
            "%s with %s %s",
            game,
            Setting.BOARD,
            board.stream().map(String::valueOf).collect(Collectors.joining(",")));
  }
}
