package dev.nimsum.format.text.json;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds fields in cells that hold JSON objects, which it reads just as lines of JSON are read. */
public final class JsonFields {
  /**
   * How far a path leads.
   *
   * @param value as {@link JsonLineParser} gives it, or the text in its way that holds no JSON
   * @param rest the end of the path that the value does not have; null if it is the field's own
   */
  public record Reached(@Nullable Object value, @Nullable String rest) {
    /** Null for a field that is missing, too. */
    public @Nullable Object field() {
      return rest == null ? value : null;
    }
  }

  private final JsonLineParser parser = new JsonDialect((byte) '\n', List.of()).parser();
  private final JsonCells cells = new JsonCells();

  /** The value in a leaf of text; null if the cell is no JSON. */
  public @Nullable Object parse(Leaf texts, int row) {
    if (!texts.isPresent(row)) {
      return null;
    }
    int from = Leaf.offset(texts.values()[row]);
    return parser.valueOf(texts.heap(), from, from + Leaf.length(texts.values()[row]));
  }

  /** The JSON in a string, or null if there is none; any other value as it is. */
  public @Nullable Object unpack(@Nullable Object value) {
    if (value instanceof String text) {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      return parser.valueOf(bytes, 0, bytes.length);
    }
    return value;
  }

  /** Follows a path such as {@code b.c}, also into a string that holds an object. */
  public Reached follow(@Nullable Object value, String path) {
    Object parent = unpack(value);
    if (parent instanceof Map<?, ?> object) {
      for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
        String key = keyLike(path.substring(0, end), object);
        if (key != null) {
          return end == path.length()
              ? new Reached(object.get(key), null)
              : follow(object.get(key), path.substring(end + 1));
        }
      }
    }
    return new Reached(parent == null ? value : parent, path);
  }

  /** The exact spelling, or else the only key that differs just in letter case or outer spaces. */
  private static @Nullable String keyLike(String name, Map<?, ?> object) {
    if (object.containsKey(name)) {
      return name;
    }
    String found = null;
    for (Object key : object.keySet()) {
      if (key.toString().strip().equalsIgnoreCase(name.strip())) {
        if (found != null) {
          return null;
        }
        found = key.toString();
      }
    }
    return found;
  }

  /** The column is text, or has the type that {@link JsonKinds} gives for all its values. */
  public void add(@Nullable Object value, Column column) {
    cells.add(value, column);
  }
}
