package dev.nimsum.judge.shrink;

import java.io.Serializable;

/**
 * The limits of the problem, outside which a solver owes no answer.
 *
 * @param anySet whether it must handle other subtraction sets than the one that it failed on
 */
public record Bounds(long minSize, long maxSize, int minPiles, boolean anySet)
    implements Serializable {}
