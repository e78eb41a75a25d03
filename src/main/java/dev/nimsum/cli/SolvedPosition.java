package dev.nimsum.cli;

import dev.nimsum.format.judge.WinnerWords;
import dev.nimsum.game.Game;
import dev.nimsum.game.Move;
import dev.nimsum.game.MoveList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One solved position, for a person or as JSON. It needs none of Spark's libraries. */
public final class SolvedPosition {
  private static final WinnerWords WINNERS = WinnerWords.of(null);

  private final Game game;
  private final long[] piles;
  private final long value;
  private final @Nullable String move;

  public SolvedPosition(Game game, long[] piles) {
    this.game = game;
    this.piles = piles;
    value = game.evaluate(piles);
    MoveList moves = game.winningMoves(piles, 1);
    move = moves.size() == 0 ? null : moves.toString(0);
  }

  public String toText() {
    List<String> lines = new ArrayList<>();
    lines.add("winner: " + WINNERS.word(value != 0));
    if (game.hasGrundy()) {
      lines.add("grundy: " + value);
    }
    if (move != null) {
      String inWords = game.describe(piles, Objects.requireNonNull(Move.parse(move)));
      lines.add("move:   " + move + " (" + inWords + ")");
    } else {
      lines.add("move:   none" + (game.hasMoves() ? "" : " until the other player has pointed"));
    }
    lines.add("why:    " + String.join("\n        ", game.explain(piles)));
    return String.join("\n", lines);
  }

  public String toJson() {
    return "{\"variant\": "
        + quote(game.variant())
        + ", \"params\": "
        + quote(game.params())
        + ", \"piles\": "
        + Arrays.toString(piles)
        + ", "
        + labels(WINNERS)
        + ", \"why\": "
        + game.explain(piles).stream()
            .map(SolvedPosition::quote)
            .collect(Collectors.joining(", ", "[", "]"))
        + "}";
  }

  /** The line that a solver prints in the {@code jsonl} protocol. */
  public String toAnswer(WinnerWords winners) {
    return "{" + labels(winners) + "}";
  }

  private String labels(WinnerWords winners) {
    return "\"winner\": "
        + quote(winners.word(value != 0))
        + ", \"grundy\": "
        + (game.hasGrundy() ? Long.toString(value) : "null")
        + ", \"move\": "
        + quote(move);
  }

  private static String quote(@Nullable String text) {
    if (text == null) {
      return "null";
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char each = text.charAt(i);
      if (each < ' ' || each > '~' || each == '"' || each == '\\') {
        quoted.append(String.format("\\u%04x", (int) each));
      } else {
        quoted.append(each);
      }
    }
    return quoted.append('"').toString();
  }
}
