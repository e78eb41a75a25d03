package dev.nimsum.protocol;

import dev.nimsum.game.SetParams;
import dev.nimsum.play.TakeSet;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The finite subtraction set of a case, spelled out in the order of its row. */
public final class ListedSet {
  public static final int MOST_MOVES = 1_000_000;

  private ListedSet() {}

  /** The members, or null if the rules are no finite set or it has over {@link #MOST_MOVES}. */
  public static long @Nullable [] of(Case position) {
    String params = position.listedParams();
    if (params == null || position.takeSet() != TakeSet.FINITE) {
      return null;
    }
    long[] members = SetParams.members(params).limit(MOST_MOVES + 1).toArray();
    if (members.length > MOST_MOVES) {
      // Ranges that overlap may hold few enough different moves.
      members = SetParams.members(params).distinct().limit(MOST_MOVES + 1).toArray();
    }
    return members.length > MOST_MOVES ? null : members;
  }

  public static String join(long[] members, String separator) {
    return Arrays.stream(members).mapToObj(Long::toString).collect(Collectors.joining(separator));
  }
}
