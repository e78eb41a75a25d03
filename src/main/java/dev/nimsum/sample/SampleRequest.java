package dev.nimsum.sample;

import dev.nimsum.sample.require.Requirements;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked to have generated. A null range is the game's default.
 *
 * @param rows ignored if the request is exhaustive
 * @param losingShare null to leave the outcomes to chance
 */
public record SampleRequest(
    List<String> variants,
    long rows,
    long seed,
    Shape shape,
    boolean exhaustive,
    @Nullable Double losingShare,
    Style style,
    boolean distinct,
    @Nullable SplitShares splits)
    implements Serializable {
  /**
   * What positions may be like.
   *
   * @param board the bound of each pile, in place of the two ranges; or empty
   * @param step the numbers of piles that a layout has room for lie this far apart
   * @param starts the positions to play from, as the user wrote them; or empty. With them, {@code
   *     piles} is only what a layout has room for.
   */
  public record Shape(
      @Nullable Range piles,
      @Nullable Range size,
      List<Long> board,
      int step,
      List<Param> params,
      List<String> starts,
      Requirements requirements)
      implements Serializable {
    public Shape(@Nullable Range piles, @Nullable Range size) {
      this(piles, size, List.of(), 1, List.of(), List.of(), Requirements.NONE);
    }
  }

  /** Which positions are favoured. */
  public record Style(boolean edgeCases, boolean thorough, boolean nearMiss)
      implements Serializable {}
}
