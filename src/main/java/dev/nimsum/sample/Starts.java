package dev.nimsum.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.builtin.Nim;
import dev.nimsum.game.builtin.Pointing;
import dev.nimsum.notation.BoardText;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.notation.PileText;
import dev.nimsum.notation.Piles;
import dev.nimsum.play.Game;
import dev.nimsum.rules.Move;
import dev.nimsum.rules.Ruleset;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The positions from which one game is played, and which of those that it reaches can be rows. */
final class Starts implements Serializable {
  private static final Pattern BETWEEN_PILES = Pattern.compile(";");

  /** A semicolon may be a cell, but no board has a space between two cells. */
  private static final Pattern BETWEEN_BOARDS = Pattern.compile(";[ \t]++(?![/|+\r\n]|;[ \t]|$)");

  private static final Range ANY_COUNT = new Range(0, Piles.MAX_COUNT);
  private static final int MOST_SHOWN = 3;

  private final Game game;
  private final List<long[]> positions = new ArrayList<>();

  /** The numbers of piles that a layout has room for, which lie a step apart. */
  private final Range room;

  private final int step;

  /** The rules of a turn. In a game of pointing, one is two moves that add up to a move of Nim. */
  final Ruleset rules;

  /** Refuses a start that is no position of the game. */
  Starts(Game game, SampleRequest request) {
    this.game = game;
    SampleRequest.Shape shape = request.shape();
    boolean isBoards = game.form().isBoards();
    room = isBoards || shape.piles() == null ? ANY_COUNT : shape.piles();
    step = isBoards ? 1 : shape.step();
    rules = game.rules() instanceof Pointing ? new Nim() : game.rules();
    for (String texts : shape.starts()) {
      for (String text : (isBoards ? BETWEEN_BOARDS : BETWEEN_PILES).split(texts, -1)) {
        long[] position = read(text.strip(), request.variants().size() > 1);
        if (positions.stream().noneMatch(earlier -> Arrays.equals(earlier, position))) {
          positions.add(position);
        }
      }
    }
  }

  private long[] read(String text, boolean isShared) {
    if (text.isEmpty()) {
      throw Refusal.BAD_SETTING.because(
          "%s is empty; write a position, or [] for the empty one", Setting.START);
    }
    long[] position;
    try {
      position = game.form().isBoards() ? BoardText.parse(text) : readPiles(text);
      game.rules().check(position, 0, position.length);
    } catch (Rejection bad) {
      throw Refusal.BAD_SETTING
          .because(
              "%s is %s, which is no position of %s: %s%s",
              Setting.START,
              Rejection.quote(text),
              game,
              bad.message(),
              isShared ? ". Every variant gets every start, so generate this one apart" : "")
          .causedBy(bad);
    }
    if (!hasRoom(position)) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s, and the layout or %s has no room for %s piles; change one",
          Setting.START, Rejection.quote(text), Setting.TOTAL_PILES, position.length);
    }
    return position;
  }

  private static long[] readPiles(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    PileBuffer piles = new PileBuffer();
    new PileText(null).parseList(bytes, 0, bytes.length, piles);
    return piles.toArray();
  }

  /** Each once, and not to be changed. */
  List<long[]> positions() {
    return positions;
  }

  /** Refuses a start that the game has no answer for. */
  void checkSize() {
    for (long[] position : positions) {
      try {
        game.evaluateWinner(position, 0, position.length);
      } catch (Rejection tooLarge) {
        throw Refusal.PAST_LIMIT
            .because(
                "%s is %s, but %s", Setting.START, game.form().show(position), tooLarge.message())
            .causedBy(tooLarge);
      }
    }
  }

  /** For a limit that a later position is past. */
  UsageException leadPast(Rejection limit) {
    return Refusal.PAST_LIMIT
        .because("%s cannot be played: %s", describe(), limit.message())
        .causedBy(limit);
  }

  /** Null if a number has grown past the largest, as on a staircase. */
  long @Nullable [] after(long[] position, Move move) {
    long[] after = rules.play(position, move);
    for (long number : after) {
      if (number < 0) {
        return null;
      }
    }
    return after;
  }

  /** A move may leave what the rules would not take as a row, or what a layout has no room for. */
  boolean isRow(long[] position) {
    try {
      game.rules().check(position, 0, position.length);
      return hasRoom(position);
    } catch (Rejection invalid) {
      return false;
    }
  }

  /** If not, one of two equivalent positions may be a row while the other is none. */
  boolean areAllRows() {
    return game.form().isBoards()
        || (game.form().takesAnyList() && room.equals(ANY_COUNT) && step == 1);
  }

  private boolean hasRoom(long[] position) {
    return room.contains(position.length) && (position.length - room.min()) % step == 0;
  }

  Message describe() {
    return Message.of(
        "%s from %s %s%s",
        game,
        Setting.START,
        positions.stream()
            .limit(MOST_SHOWN)
            .map(game.form()::show)
            .collect(Collectors.joining(", ")),
        positions.size() > MOST_SHOWN ? " and others" : "");
  }
}
