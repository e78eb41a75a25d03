package dev.nimsum.format.parquet.notes;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** What the notes that are JSON share. */
final class JsonNotes {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private JsonNotes() {}

  /** A note that is not JSON says nothing. */
  static JsonNode parse(String note) {
    try {
      return MAPPER.readTree(note);
    } catch (JsonProcessingException unreadable) {
      return MissingNode.getInstance();
    }
  }

  static ObjectNode newObject() {
    return MAPPER.createObjectNode();
  }

  /** An object to change: a copy of the node if that is one, else an empty one. */
  static ObjectNode copy(JsonNode node) {
    return node instanceof ObjectNode object ? object.deepCopy() : newObject();
  }
}
