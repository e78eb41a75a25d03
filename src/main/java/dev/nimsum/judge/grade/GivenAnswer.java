package dev.nimsum.judge.grade;

import dev.nimsum.notation.WrittenMove;
import org.jspecify.annotations.Nullable;

/**
 * What someone says about one case, as they wrote it. A part is null if it is not to be checked,
 * and empty if it is to be checked but was left blank.
 */
public record GivenAnswer(
    @Nullable String winner, @Nullable String grundy, @Nullable WrittenMove move) {}
