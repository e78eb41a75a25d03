package dev.nimsum.commit.rejects;

import dev.nimsum.batch.RejectLine;
import dev.nimsum.batch.Scalars;
import dev.nimsum.format.text.json.JsonDialect;
import dev.nimsum.format.text.json.JsonFields;
import dev.nimsum.format.text.json.JsonLineParser;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.FieldPath;
import dev.nimsum.storage.PartitionFolder;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.RejectKeys;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads files of rejects on the driver, a line at a time. */
public final class RejectLines {
  /** One line, as a character for each of its bytes. It has no reject if it is something else. */
  public record Line(StoredPath file, int index, String bytes, @Nullable RejectLine reject) {
    RejectKeys.@Nullable Key key() {
      return reject == null ? null : RejectKeys.Key.parse(reject.key());
    }

    /** The same for two lines of one reject, whatever their wording. */
    long id() {
      RejectKeys.Key key = key();
      return key == null ? contentId() : key.id();
    }

    /** What stands in for the key of a reject that an earlier release wrote. */
    long contentId() {
      return RejectKeys.hash(
          reject == null
              ? bytes
              : List.of(reject.source(), reject.position(), reject.cells(), "" + reject.raw())
                  .toString());
    }

    long placeId() {
      return reject == null ? 0 : RejectLines.placeId(reject.source(), reject.number());
    }

    public void writeTo(OutputStream out) throws IOException {
      write(bytes, out);
    }
  }

  public interface Visitor {
    void visit(Line line) throws IOException;
  }

  private RejectLines() {}

  static long placeId(String source, long number) {
    return RejectKeys.hash(source + "\n" + number);
  }

  public static void forEach(List<StoredPath> files, Visitor visitor) throws IOException {
    JsonLineParser parser = new JsonDialect((byte) '\n', List.of()).parser();
    for (StoredPath file : files) {
      try (BufferedReader in = reader(file)) {
        int index = 0;
        for (String text = in.readLine(); text != null; text = in.readLine()) {
          byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
          parser.parse(bytes, 0, bytes.length, true);
          visitor.visit(new Line(file, index++, text, parser.reject()));
        }
      }
    }
  }

  public static long count(StoredPath file) throws IOException {
    try (BufferedReader in = reader(file)) {
      return in.lines().count();
    }
  }

  private static BufferedReader reader(StoredPath file) throws IOException {
    return new BufferedReader(new InputStreamReader(file.open(), StandardCharsets.ISO_8859_1));
  }

  /** Copies a file without the lines that have these indexes. */
  public static void copy(StoredPath file, BitSet without, OutputStream out) throws IOException {
    try (BufferedReader in = reader(file)) {
      int index = 0;
      for (String text = in.readLine(); text != null; text = in.readLine()) {
        if (!without.get(index++)) {
          write(text, out);
        }
      }
    }
  }

  /** An editor may have saved the file without its last line end. */
  private static void write(String bytes, OutputStream out) throws IOException {
    out.write((bytes + "\n").getBytes(StandardCharsets.ISO_8859_1));
  }

  /** What a reject says of its row: its cells, and those that the folders of its file give. */
  public static Map<String, @Nullable String> cellsOf(RejectLine reject) {
    Map<String, @Nullable String> cells = new HashMap<>();
    String folder = StringUtils.substringBeforeLast(reject.source(), "/");
    cells.putAll(reject.raw() == null ? reject.cells() : PartitionFolder.valuesIn(folder));
    return cells;
  }

  /** The same with those of these folded names that are fields, as {@code a.b} or {@code a_b}. */
  static Map<String, @Nullable String> cellsOf(RejectLine reject, List<String> names) {
    Map<String, @Nullable String> cells = cellsOf(reject);
    List<String> own = ColumnChoices.foldAll(List.copyOf(cells.keySet()));
    for (String name : names) {
      if (!own.contains(name)) {
        findField(reject.cells(), FieldPath.inOutput(name), value -> cells.put(name, value));
      }
    }
    return cells;
  }

  private static void findField(Map<?, ?> object, String name, Consumer<@Nullable String> found) {
    object.forEach(
        (key, value) -> {
          String start = FieldPath.inOutput(ColumnChoices.fold(key.toString()));
          if (name.equals(start)) {
            found.accept(Scalars.toPlainText(value));
          } else if (name.startsWith(start + "_")
              && new JsonFields().unpack(value) instanceof Map<?, ?> inner) {
            findField(inner, name.substring(start.length() + 1), found);
          }
        });
  }
}
