package dev.nimsum.commit.folder;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.write.schema.FolderSpelling;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Settles the type of a partition column, which the names of folders do not show. A result keeps
 * the first type that it meets. One of text takes that of a later run, if all its values are such.
 */
final class PartitionTypes {
  /** How the folders of these types look, for a result that has not noted its own. */
  private static final Map<String, String> PRINTED =
      Map.of(
          "optional boolean value", "true|false",
          "optional int64 value (TIMESTAMP(MICROS,false))", "[\\d-]{10}T[\\d:.]{8,}",
          "optional int64 value (TIMESTAMP(MICROS,true))", "[\\d-]{10}T[\\d:.]{8,}Z");

  private PartitionTypes() {}

  static String format(Type type) {
    return ColumnTypes.renamed(CommonType.nullable(type), "value").toString();
  }

  static Type parse(String column, String stored) {
    Type type = MessageTypeParser.parseMessageType("message m {" + stored + ";}").getType(0);
    return ColumnTypes.renamed(type, column);
  }

  /**
   * @param column as the run's rows have it
   * @param inFiles its types in the files of the input, which become text where they differ
   * @param existing the values that have folders
   */
  static FolderSpelling settle(
      Type column, List<Type> inFiles, @Nullable Type remembered, Collection<String> existing) {
    Optional<Type> given =
        Stream.concat(Stream.of(column), inFiles.stream())
            .filter(type -> ValueKind.of(type) != ValueKind.TEXT)
            .findFirst();
    if (remembered != null) {
      return spelling(remembered, existing, true);
    } else if (given.isEmpty()) {
      return PRINTED.entrySet().stream()
          .filter(
              type ->
                  !existing.isEmpty()
                      && existing.stream().allMatch(text -> text.matches(type.getValue())))
          .map(type -> spelling(parse(column.getName(), type.getKey()), existing, false))
          .findAny()
          .orElse(FolderSpelling.AS_PRINTED);
    }
    ValueKind kind = ValueKind.of(given.get());
    Map<String, String> numbers = new HashMap<>();
    for (String text : kind == ValueKind.NUMBER ? existing : List.<String>of()) {
      String key = kind.key(text);
      if (key != null
          && (FolderSpelling.exactKey(kind, text) == null || numbers.put(key, text) != null)) {
        throw Refusal.RESULT_CONFLICT.because(
            "the partition column %s is a number in the new rows, but text such as %s in the result, so a value could get two folders. Give it as text, or write to a new output",
            Rejection.quote(column.getName()), Rejection.quote(text));
      }
    }
    boolean allFit = existing.stream().allMatch(text -> kind.key(text) != null);
    return spelling(given.get(), existing, allFit && ValueKind.of(column) == kind);
  }

  private static FolderSpelling spelling(
      Type type, Collection<String> existing, boolean isSettled) {
    Map<String, String> folders = new HashMap<>();
    existing.forEach(text -> folders.putIfAbsent(ValueKind.of(type).keyOrText(text), text));
    return new FolderSpelling(new Schema(List.of(CommonType.nullable(type))), folders, isSettled);
  }
}
