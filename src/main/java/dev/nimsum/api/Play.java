package dev.nimsum.api;

import java.util.List;

/**
 * A legal move.
 *
 * @param move its text, such as {@code 2:3}, or the board after it
 * @param piles the position after it; empty in a game of boards
 * @param wins whether it leaves the opponent lost
 */
public record Play(String move, List<Long> piles, boolean wins) {}
