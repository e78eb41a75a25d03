package dev.nimsum.batch;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Serializable;

/** A cell of a JSON column: text that JSON output embeds rather than quotes. */
public record Json(String text) implements Serializable {
  private static final JsonFactory JSON = new JsonFactory();

  /** The content of a string, and any other value as it is written. */
  String unquoted() {
    try (JsonParser parser = JSON.createParser(text)) {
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
