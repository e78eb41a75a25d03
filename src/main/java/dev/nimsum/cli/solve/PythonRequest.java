package dev.nimsum.cli.solve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.cli.options.MoveOptions;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.GraphFile;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.label.Moves;
import dev.nimsum.notation.BoardCell;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.notation.PileText;
import dev.nimsum.notation.Piles;
import dev.nimsum.notation.WrittenMove;
import dev.nimsum.play.Game;
import dev.nimsum.rules.Move;
import dev.nimsum.solve.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/**
 * Some positions of a call of {@code nimsum.solve}, with its keywords, as a JSON object. Python has
 * checked the types of the keywords. A {@code variant} or {@code params} is one text, or a list
 * with one for each position. Where a user gave a value that is no whole number, text or list,
 * there is {@code {"bad": WHY}}.
 */
record PythonRequest(Map<?, ?> fields) {
  private static final PileText PILE_TEXT = new PileText(null);

  /** Each is read only when it is asked for. */
  static Iterator<PythonRequest> allOf(InputStream input) {
    StreamReadConstraints none =
        StreamReadConstraints.builder()
            .maxStringLength(Integer.MAX_VALUE)
            .maxNumberLength(Integer.MAX_VALUE)
            .build();
    JsonParser parser =
        JsonFactory.builder()
            .streamReadConstraints(none)
            .build()
            .createParser(ObjectReadContext.empty(), input);
    return Stream.generate(parser::nextToken)
        .takeWhile(Objects::nonNull)
        .map(start -> new PythonRequest(object(parser)))
        .iterator();
  }

  private static Map<String, @Nullable Object> object(JsonParser parser) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      parser.nextToken();
      fields.put(name, name.equals("base64") ? parser.getBinaryValue() : value(parser));
    }
    return fields;
  }

  private static @Nullable Object value(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(parser);
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(parser));
        }
        yield items;
      }
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? parser.getDecimalValue()
              : (Object) parser.getLongValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> parser.getValueAsString();
    };
  }

  private static <T> T get(@Nullable Object object, String name, Class<T> type) {
    return type.cast(
        Objects.requireNonNull(((Map<?, ?>) Objects.requireNonNull(object)).get(name)));
  }

  private List<?> list(String name) {
    return get(fields, name, List.class);
  }

  MoveOptions options() {
    MoveOptions options = new MoveOptions();
    if (fields.get("moves") instanceof String moves) {
      options.moves = Moves.valueOf(moves.toUpperCase(Locale.ROOT));
    }
    if (fields.get("max_moves") instanceof Long most) {
      options.most = Math.toIntExact(most);
    }
    options.added = list("add").stream().map(String::valueOf).toList();
    options.noGrundy = get(fields, "no_grundy", Boolean.class);
    return options;
  }

  /** Where its rulebook is kept. */
  long slot() {
    return get(fields, "slot", Long.class);
  }

  /** Null unless it brings a new one for its slot. */
  @Nullable Rulebook rulebook() throws IOException {
    if (!fields.containsKey("game")) {
      return null;
    }
    UserRules rules =
        UserRules.NONE.with(
            Limits.of(
                fields.get("max_table") instanceof Long most ? most : Limits.DEFAULT.maxTable(),
                fields.get("max_positions") instanceof Long most
                    ? most
                    : Limits.DEFAULT.maxPositions()));
    for (Object file : list("graph")) {
      rules = rules.withGraph(text(file, "name"), GraphFile.read(text(file, "path"), open(file)));
    }
    for (Object file : list("game")) {
      rules = rules.withGame(text(file, "name"), RuleFile.read(text(file, "path"), open(file)));
    }
    return new Rulebook(rules);
  }

  private static String text(@Nullable Object object, String name) {
    return get(object, name, String.class);
  }

  private static InputStream open(@Nullable Object file) {
    return new ByteArrayInputStream(get(file, "base64", byte[].class));
  }

  int size() {
    return list("position").size();
  }

  private @Nullable Object cell(String name, int index) {
    Object value = fields.get(name);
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
        value instanceof Map
            ? "pile " + text(value, "bad")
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
    return fields.containsKey("move");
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
