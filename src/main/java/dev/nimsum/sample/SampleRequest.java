package dev.nimsum.sample;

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
    @Nullable Range piles,
    @Nullable Range size,
    boolean exhaustive,
    @Nullable Double losingShare,
    boolean edgeCases,
    boolean distinct,
    @Nullable SplitShares splits)
    implements Serializable {}
