package dev.nimsum.write.schema;

import dev.nimsum.batch.Coercion;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.error.Rejection;
import dev.nimsum.storage.PartitionFolder;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives all spellings of a partition's value one folder.
 *
 * @param type has the column's type as its one field, since a type alone cannot be sent to a task
 * @param folders by their keys, the values that have a folder, as that spells them
 * @param isSettled whether the result has this type, so that other values are refused. Otherwise
 *     they are known by their letters.
 * @param isExact whether the folders get their {@link PartitionFolder#exactName}s
 */
public record FolderSpelling(
    Schema type, Map<String, String> folders, boolean isSettled, boolean isExact)
    implements Serializable {
  public static final FolderSpelling AS_PRINTED =
      new FolderSpelling(new Schema(List.of(ColumnTypes.text("any"))), Map.of(), false);

  /** A number such as 007 is more likely a code, and would lose its zeros. */
  private static final Pattern PADDED = Pattern.compile("[-+]?0\\d.*|\\+.*");

  public FolderSpelling(Schema type, Map<String, String> folders, boolean isSettled) {
    this(type, folders, isSettled, false);
  }

  /** The key of a value of this kind, or null if the text is none or would change as one. */
  public static @Nullable String exactKey(ValueKind kind, String text) {
    return kind == ValueKind.NUMBER && PADDED.matcher(text).matches() ? null : kind.key(text);
  }

  /** The folder of a value that has been spelled. */
  public String name(String column, @Nullable String value) {
    PartitionFolder folder = new PartitionFolder(column, value);
    return isExact ? folder.exactName() : folder.name();
  }

  public String of(String text) {
    Type column = type.fields().get(0);
    ValueKind kind = ValueKind.of(column);
    String key = exactKey(kind, text);
    if (kind == ValueKind.TEXT || (key == null && !isSettled)) {
      return text;
    } else if (key == null) {
      throw Coercion.refusal(column, Rejection.quote(text), null);
    } else if (folders.containsKey(key)) {
      return folders.get(key);
    }
    // A column of integers may be given 0.5, and a float would round what it cannot hold.
    String printed = ValueKind.spell(column, text);
    return printed != null && key.equals(kind.key(printed)) ? printed : key;
  }
}
