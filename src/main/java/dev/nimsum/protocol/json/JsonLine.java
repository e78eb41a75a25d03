package dev.nimsum.protocol.json;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.JsonRecyclerPools;

/** Parses a line with the Jackson in our own jar, since {@code solve} runs without Spark. */
final class JsonLine {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          // A parser lasts for one short line, so it must be cheap to make.
          .recyclerPool(JsonRecyclerPools.threadLocalPool())
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(64)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  /** A string; or a value that starts like a number (group 1); or a control character (group 2). */
  private static final Pattern PART =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"?|([-\\p{Nd}][^,\\]} \t\r]*(?: *:)?)|([\0-\37])");

  private JsonLine() {}

  /**
   * The fields of the object, or null if the line is none. Values are lists, maps, null, or the
   * text of a string, number or boolean. Solvers print their JSON by hand, so a value such as
   * {@code 2:8} may lack its quotes, and any control character counts as white space.
   */
  static @Nullable Map<String, @Nullable Object> parse(String line) {
    String text = line.stripTrailing();
    Map<String, @Nullable Object> fields = parseStrictly(text);
    return fields != null || !text.endsWith("}")
        ? fields
        : parseStrictly(PART.matcher(text).replaceAll(JsonLine::mended));
  }

  private static String mended(MatchResult part) {
    if (part.group(1) != null) {
      return Matcher.quoteReplacement(JsonPrinter.quote(part.group(1)));
    }
    return part.group(2) != null ? " " : "$0";
  }

  private static @Nullable Map<String, @Nullable Object> parseStrictly(String line) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), line)) {
      var fields = parser.nextToken() == JsonToken.START_OBJECT ? object(parser) : null;
      return parser.nextToken() == null ? fields : null;
    } catch (JacksonException notJson) {
      return null;
    }
  }

  private static Map<String, @Nullable Object> object(JsonParser parser) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      parser.nextToken();
      fields.put(name, value(parser));
    }
    return fields;
  }

  private static @Nullable Object value(JsonParser parser) {
    if (parser.isExpectedStartArrayToken()) {
      List<@Nullable Object> elements = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.add(value(parser));
      }
      return elements;
    }
    return parser.isExpectedStartObjectToken() ? object(parser) : parser.getValueAsString();
  }
}
