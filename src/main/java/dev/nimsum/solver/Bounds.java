package dev.nimsum.solver;

import java.io.Serializable;

/** The limits of the problem, outside which a solver owes no answer. */
public record Bounds(long minSize, long maxSize, int minPiles) implements Serializable {}
