package dev.nimsum.format.text.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.JsonText;
import dev.nimsum.batch.RejectLine;
import dev.nimsum.batch.Scalars;
import dev.nimsum.error.Rejection;
import dev.nimsum.format.text.ByteSearch;
import dev.nimsum.format.text.RowParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses lines that each hold a JSON object. A value becomes null, a {@code String}, {@code
 * Boolean}, {@code Long}, {@code long[]}, {@code List} or {@code Map}. Any other number keeps its
 * spelling as {@link JsonText}, but for the NaN and Infinity that Python writes, which are doubles.
 */
public final class JsonLineParser implements RowParser {
  private static final int MAX_DEPTH = 100;
  private static final Set<String> REJECT_KEYS =
      Set.of("source", "position", "reason", "message", "row", "key");
  private static final int LONGEST_LONG = Long.toString(Long.MIN_VALUE).length();

  /** A factory remembers the names that it has met, which would slow down other files. */
  private final JsonFactory parsers = JsonText.FACTORY.copy();

  private final JsonDialect dialect;
  private final JsonCells cells = new JsonCells();
  private long[] integers = new long[64];
  private Map<String, @Nullable Object> fields = Map.of();
  private boolean blank;
  private boolean metReject;
  private @Nullable Map<String, @Nullable Object> wrapper;
  private @Nullable String problem;

  JsonLineParser(JsonDialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public int parse(byte[] text, int from, int limit, boolean last) {
    int end = ByteSearch.find(text, from, limit, dialect.newline());
    if (end == limit && !last) {
      return INCOMPLETE;
    }
    int start = ByteSearch.afterByteOrderMark(text, from, end);
    blank = ByteSearch.isBlank(text, start, end);
    wrapper = null;
    problem = blank ? null : parseLine(text, start, end);
    return Math.min(end + 1, limit);
  }

  private @Nullable String parseLine(byte[] text, int from, int to) {
    try (JsonParser json = parsers.createParser(text, from, to - from)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return "the line is not a JSON object such as {\"variant\": \"nim\", \"piles\": [3, 5]}";
      }
      fields = object(json, 1);
      return json.nextToken() == null ? unwrapReject() : "the line holds more than one JSON value";
    } catch (JsonProcessingException syntax) {
      JsonLocation place = syntax.getLocation();
      return "the line is not valid JSON (%s%s); expected one whole object a line"
          .formatted(gist(syntax), place == null ? "" : " near byte " + place.getColumnNr());
    } catch (IOException undecodable) {
      return "the line is not valid JSON; expected one whole object a line";
    }
  }

  /** The one value in some text, which need not be a line; null if it is no sound JSON. */
  @Nullable Object valueOf(byte[] text, int from, int to) {
    try (JsonParser json = parsers.createParser(text, from, to - from)) {
      Object value = json.nextToken() == null ? null : value(json, 0);
      return json.nextToken() == null ? value : null;
    } catch (IOException notJson) {
      return null;
    }
  }

  /**
   * A line of a file of rejects stands for its row, so that it can be labeled once it is mended.
   */
  private @Nullable String unwrapReject() {
    if (fields.size() > REJECT_KEYS.size()
        || !fields.containsKey("reason")
        || !REJECT_KEYS.containsAll(fields.keySet())) {
      return null;
    }
    if (fields.get("row") instanceof Map<?, ?> row) {
      Map<String, @Nullable Object> cells = new LinkedHashMap<>();
      row.forEach((key, value) -> cells.put(key.toString(), value));
      wrapper = fields;
      fields = cells;
      metReject = true;
    } else if (fields.size() >= REJECT_KEYS.size() - 1 && fields.get("row") instanceof String) {
      wrapper = fields;
      return "the row of this reject is raw text; write it as an object, such as {\"variant\": \"nim\", \"piles\": [3, 5]}";
    }
    return null;
  }

  /** Jackson's message without its advice, which is about its own settings. */
  static String gist(JsonProcessingException syntax) {
    return syntax.getOriginalMessage().split(": | \\(|\n", 2)[0].replaceAll("\\p{Cc}", "?");
  }

  private Map<String, @Nullable Object> object(JsonParser json, int depth) throws IOException {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      int size = object.size();
      json.nextToken();
      object.put(whole(key, json), value(json, depth));
      if (object.size() == size) {
        throw new JsonParseException(json, "key " + Rejection.quote(key) + " appears twice");
      }
    }
    return object;
  }

  private @Nullable Object value(JsonParser json, int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw new JsonParseException(json, "nested more than " + MAX_DEPTH + " deep");
    }
    return switch (json.currentToken()) {
      case VALUE_STRING -> whole(json.getText(), json);
      case VALUE_NUMBER_INT -> isLong(json) ? json.getLongValue() : new JsonText(json.getText());
      case VALUE_NUMBER_FLOAT ->
          Character.isDigit(json.getText().charAt(json.getTextLength() - 1))
              ? new JsonText(json.getText())
              : json.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
      case START_ARRAY -> list(json, depth + 1);
      case START_OBJECT -> object(json, depth + 1);
      default -> null;
    };
  }

  private Object list(JsonParser json, int depth) throws IOException {
    int count = 0;
    while (json.nextToken() == JsonToken.VALUE_NUMBER_INT && isLong(json)) {
      if (count == integers.length) {
        integers = Arrays.copyOf(integers, 2 * count);
      }
      integers[count++] = json.getLongValue();
    }
    if (json.currentToken() == JsonToken.END_ARRAY) {
      return Arrays.copyOf(integers, count);
    }
    List<@Nullable Object> list = new ArrayList<>();
    Arrays.stream(integers, 0, count).forEach(list::add);
    do {
      list.add(value(json, depth));
    } while (json.nextToken() != JsonToken.END_ARRAY);
    return list;
  }

  private static boolean isLong(JsonParser json) throws IOException {
    return json.getTextLength() <= LONGEST_LONG
        && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
  }

  /** An escape can name half of a surrogate pair, which no UTF-8 output could hold. */
  private static String whole(String text, JsonParser json) throws JsonParseException {
    for (int at = 0; at < text.length(); at++) {
      char unit = text.charAt(at);
      if (Character.isSurrogate(unit) && Character.isBmpCodePoint(text.codePointAt(at++))) {
        throw new JsonParseException(
            json, "\\u%04x is only half of a character".formatted((int) unit));
      }
    }
    return text;
  }

  public Map<String, @Nullable Object> fields() {
    return fields;
  }

  /** The current line, if it is a reject. */
  public @Nullable RejectLine reject() {
    if (wrapper == null) {
      return null;
    }
    String raw = wrapper.get("row") instanceof String text ? text : null;
    Map<String, @Nullable String> texts = new LinkedHashMap<>();
    if (raw == null) {
      fields.forEach((name, cell) -> texts.put(name, textOf(cell)));
    }
    return new RejectLine(
        Objects.toString(wrapper.get("source"), ""),
        Objects.toString(wrapper.get("position"), ""),
        Objects.toString(wrapper.get("reason"), ""),
        Objects.toString(wrapper.get("message"), ""),
        texts,
        raw,
        Objects.toString(wrapper.get("key"), ""));
  }

  private @Nullable String textOf(@Nullable Object cell) {
    if (cell instanceof Map || cell instanceof List) {
      return cells.toJson(cell, false);
    }
    return cell instanceof long[] list ? Arrays.toString(list) : Scalars.toPlainText(cell);
  }

  /** Whether any line so far was a reject that stood for its row. */
  public boolean metReject() {
    return metReject;
  }

  @Override
  public int lines() {
    return 1;
  }

  @Override
  public boolean isBlank() {
    return blank;
  }

  @Override
  public @Nullable String problem() {
    return problem;
  }

  @Override
  public void addTo(Column[] columns) {
    for (int i = 0; i < columns.length; i++) {
      cells.add(fields.get(dialect.keys().get(i)), columns[i]);
    }
  }
}
