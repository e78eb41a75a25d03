package dev.nimsum.judge.shrink;

import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.sample.Param;
import java.io.Serializable;
import java.util.List;

/**
 * The limits of the problem, outside which a solver owes no answer.
 *
 * @param anySet whether it must handle other subtraction sets than the one that it failed on
 * @param variants how the rules follow from a case's columns
 * @param params the ranges of those columns, where they are known
 * @param promises the last word on every input that is tried
 */
public record Bounds(
    long minSize,
    long maxSize,
    int minPiles,
    boolean anySet,
    List<VariantTemplate> variants,
    List<Param> params,
    SeenBoards boards,
    Promises promises)
    implements Serializable {}
