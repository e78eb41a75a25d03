package dev.nimsum.format.parquet.notes;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimsum.batch.Json;

/** What the notes that are JSON share. */
final class JsonNotes {

  private JsonNotes() {}

  /** A note that is not JSON says nothing. */
  static JsonNode parse(String note) {
    try {
      // Most files have no such note, and need no mapper.
      return note.isEmpty() ? MissingNode.getInstance() : Json.MAPPER.readTree(note);
    } catch (JsonProcessingException unreadable) {
      return MissingNode.getInstance();
    }
  }

  static ObjectNode newObject() {
    return JsonNodeFactory.instance.objectNode();
  }

  /** An object to change: a copy of the node if that is one, else an empty one. */
  static ObjectNode copy(JsonNode node) {
    return node instanceof ObjectNode object ? object.deepCopy() : newObject();
  }
}
