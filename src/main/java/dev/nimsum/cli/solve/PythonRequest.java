package dev.nimsum.cli.solve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.cli.options.MoveOptions;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.notation.BoardCell;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.notation.PileText;
import dev.nimsum.notation.Piles;
import dev.nimsum.notation.WrittenMove;
import dev.nimsum.play.Game;
import dev.nimsum.protocol.json.Keywords;
import dev.nimsum.rules.Move;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some positions of a call of {@code nimsum.solve}, with its keywords. A {@code variant} or {@code
 * params} is one text, or a list with one for each position. Where a user gave a value that is no
 * whole number, text or list, there is {@code {"bad": WHY}}.
 */
record PythonRequest(Keywords keywords) {
  private static final PileText PILE_TEXT = new PileText(null);

  /** Each is read only when it is asked for. */
  static Iterator<PythonRequest> allOf(InputStream input) {
    return Keywords.allOf(input).map(PythonRequest::new).iterator();
  }

  MoveOptions options() {
    MoveOptions options = new MoveOptions();
    options.moves = keywords.moves();
    options.most = Math.toIntExact(keywords.number("max_moves", options.most));
    options.added = keywords.texts("add");
    options.noGrundy = keywords.hasNoGrundy();
    return options;
  }

  /** Where its rulebook is kept. */
  long slot() {
    return keywords.get("slot", Long.class);
  }

  /** Null unless it brings a new one for its slot. */
  @Nullable Rulebook rulebook() {
    return keywords.fields().containsKey("game")
        ? new Rulebook(keywords.rules(UserRules.NONE))
        : null;
  }

  int size() {
    return keywords.list("position").size();
  }

  private @Nullable Object cell(String name, int index) {
    Object value = keywords.fields().get(name);
    return value instanceof List<?> each ? each.get(index) : value;
  }

  Game game(int index, Rulebook rulebook) {
    if (!(cell("variant", index) instanceof String variant)) {
      throw new Rejection(
          Reason.MISSING_VARIANT, "the variant is no text; name one, such as 'nim'");
    }
    return rulebook.find(variant, Objects.toString(cell("params", index), null));
  }

  /** Replaces what the buffer holds. */
  void readPosition(int index, Game game, PileBuffer piles) {
    piles.clear();
    Object position = cell("position", index);
    if (position == null) {
      throw new Rejection(Reason.MISSING_POSITION, "the position is missing");
    } else if (!(position instanceof String || position instanceof List)) {
      throw new Rejection(
          Reason.BAD_POSITION, "the position is neither a list of piles nor the text of a board");
    } else if (game.form().isBoards()) {
      BoardCell.parse(position, piles);
    } else if (position instanceof List<?> numbers) {
      Piles.checkCount(numbers.size());
      numbers.forEach(number -> piles.add(pile(number, piles.size() + 1)));
    } else {
      readPiles(position.toString(), game, piles);
    }
  }

  private static long pile(@Nullable Object value, int place) {
    if (value instanceof Long number) {
      return Piles.ofLong(number);
    } else if (value instanceof BigDecimal number) {
      return Piles.ofDecimal(number);
    } else if (value == null) {
      throw Piles.missingPile(place);
    }
    throw new Rejection(
        Reason.BAD_PILE,
        value instanceof Map<?, ?> fault
            ? "pile " + fault.get("bad")
            : "pile %s is %s, not a number"
                .formatted(
                    Rejection.quote(value.toString()), value instanceof List ? "a list" : "text"));
  }

  private static void readPiles(String text, Game game, PileBuffer piles) {
    byte[] bytes = text.getBytes(UTF_8);
    try {
      PILE_TEXT.parseList(bytes, 0, bytes.length, piles);
    } catch (Rejection rejection) {
      throw BoardCell.explain(rejection, text, game.variant());
    }
    // Or "3 4 5".split() would be taken for three positions.
    if (piles.size() == 1 && Character.isDigit(text.strip().charAt(0))) {
      throw new Rejection(
          Reason.AMBIGUOUS_NUMBER,
          "the text %s may be a position, or one pile of it; give the piles as numbers, as in [%s]"
              .formatted(Rejection.quote(text), piles.piles()[0]));
    }
  }

  /** Whether it has a move to grade for each position. */
  boolean hasMoves() {
    return keywords.fields().containsKey("move");
  }

  WrittenMove move(int index, Game game) {
    Object move = cell("move", index);
    boolean ofBoards = game.form().isBoards();
    if (move == null) {
      return WrittenMove.NONE;
    } else if (move instanceof List<?> rows && ofBoards) {
      return toBoard(rows);
    }
    boolean isWritten =
        move instanceof List<?> after
            ? after.stream().allMatch(Number.class::isInstance)
            : !(move instanceof Map);
    return isWritten ? WrittenMove.read(move.toString(), ofBoards) : WrittenMove.unreadable("");
  }

  private static WrittenMove toBoard(List<?> rows) {
    try {
      PileBuffer after = new PileBuffer();
      BoardCell.parse(rows, after);
      return WrittenMove.of(Move.toBoards(after.toArray()));
    } catch (Rejection noBoard) {
      return WrittenMove.unreadable("");
    }
  }
}
