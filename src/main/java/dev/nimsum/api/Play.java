package dev.nimsum.api;

import java.util.List;

/**
 * A legal move.
 *
 * @param move its text, such as {@code 2:3}
 * @param piles the position after it
 * @param wins whether it leaves the opponent lost
 */
public record Play(String move, List<Long> piles, boolean wins) {}
