package dev.nimsum.protocol.json;

import dev.nimsum.error.Rejection;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.InputText;
import dev.nimsum.protocol.ProtocolName;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a case from each line of JSON. After a bad line, reading can go on. */
final class JsonCases extends CaseReader {
  private static final int LONGEST_LINE = 32 << 20;

  private Map<String, @Nullable Object> fields = Map.of();

  JsonCases(ProtocolName protocol, InputText input) {
    super(protocol, input);
  }

  @Override
  public boolean next() throws IOException {
    if (!input.hasMore()) {
      return false;
    }
    readLine();
    return true;
  }

  /** The input has more. */
  void readLine() throws IOException {
    startCase();
    String text = input.restOfLine(LONGEST_LINE);
    if (text == null) {
      throw broken("a line of at most " + LONGEST_LINE + " bytes", "a longer one");
    }
    fields = Objects.requireNonNullElse(JsonLine.parse(text), Map.of());
    if (board() != null) {
      return;
    }
    if (!(fields.get("piles") instanceof List<?> list) || list.size() > MOST_NUMBERS) {
      throw broken(
          "a JSON object with a list of up to 1000000 \"piles\", or the text of a \"board\"",
          Rejection.quote(text));
    }
    list.forEach(pile -> piles().add(pile(String.valueOf(pile))));
  }

  private long pile(String text) {
    long pile;
    try {
      pile = Long.parseLong(text);
    } catch (NumberFormatException notWhole) {
      pile = -1;
    }
    if (pile < 0) {
      throw broken(A_PILE, Rejection.quote(text));
    }
    return pile;
  }

  @Override
  public @Nullable String board() {
    return fields.get("piles") == null && fields.get("board") instanceof String text ? text : null;
  }

  @Override
  public @Nullable String variant() {
    return joined(fields.get("variant"));
  }

  @Override
  public @Nullable String params() {
    return joined(fields.get("params"));
  }

  /** The move that the request wants graded, if any. */
  @Nullable String move() {
    return Objects.toString(fields.get("move"), null);
  }

  private static @Nullable String joined(@Nullable Object value) {
    return value instanceof List<?> list
        ? list.stream().map(String::valueOf).collect(Collectors.joining(","))
        : Objects.toString(value, null);
  }
}
