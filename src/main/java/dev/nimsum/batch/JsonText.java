package dev.nimsum.batch;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.Serializable;

/** A cell of a JSON column: text that JSON output embeds rather than quotes. */
public record JsonText(String text) implements Serializable {
  /**
   * For all JSON in users' data. It takes Python's NaN and Infinity, and leaves it to the limit on
   * a row to bound strings, numbers and names.
   */
  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(anyLength())
          .build();

  private static StreamReadConstraints anyLength() {
    StreamReadConstraints.Builder limits =
        StreamReadConstraints.builder()
            .maxStringLength(Integer.MAX_VALUE)
            .maxNumberLength(Integer.MAX_VALUE);
    try {
      limits.getClass().getMethod("maxNameLength", int.class).invoke(limits, Integer.MAX_VALUE);
    } catch (ReflectiveOperationException absent) {
      // Spark 3.5's Jackson has neither this limit nor its setter.
    }
    return limits.build();
  }

  /** The content of a string, and any other value as it is written. */
  public String unquoted() {
    try (JsonParser parser = FACTORY.createParser(text)) {
      return parser.nextToken() == JsonToken.VALUE_STRING ? parser.getText() : text;
    } catch (IOException notJson) {
      return text;
    }
  }

  @Override
  public String toString() {
    return text;
  }
}
