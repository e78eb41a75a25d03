package dev.nimsum.write.schema;

import static dev.nimsum.position.ColumnFinder.NONE;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.FieldPath;
import dev.nimsum.position.Roles;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The one schema of an output: the columns of all input files, matched by name, with the canonical
 * variant and params in place of what they were read from, and then the job's own columns.
 *
 * @param fills for each column but the job's own, where its cells come from
 * @param places for each input schema, the input column behind each of those, or {@code NONE}
 */
public record OutputSchema(Schema schema, List<Fill> fills, Map<Schema, List<Integer>> places)
    implements Serializable {

  public enum Fill {
    VARIANT,
    PARAMS,
    /** The piles as they were understood, as a list of int64. Never where boards may be. */
    PILES,
    INPUT
  }

  /** What makes columns of different files the same: their role, or their name. */
  private record Identity(Fill role, String name, int repeat) {
    static final Identity VARIANT = new Identity(Fill.VARIANT, "", 0);
    static final Identity PARAMS = new Identity(Fill.PARAMS, "", 0);
    static final Identity PILES = new Identity(Fill.PILES, "", 0);
  }

  /**
   * Plans the output, and warns of columns that it must rename or turn into text.
   *
   * @param keep the only input columns to keep, or null for all
   * @param added the job's own columns; an input column with one of their names is renamed
   */
  public static OutputSchema of(
      Map<Schema, String> inputs,
      ColumnChoices choices,
      @Nullable List<String> keep,
      List<Type> added,
      Consumer<Message> warn) {
    return of(inputs, choices, keep, List.of(), added, warn);
  }

  /**
   * A field of another column gets one of its own only if it is kept, or in {@code partitionBy}.
   */
  public static OutputSchema of(
      Map<Schema, String> inputs,
      ColumnChoices choices,
      @Nullable List<String> keep,
      List<String> partitionBy,
      List<Type> added,
      Consumer<Message> warn) {
    Map<Schema, Map<Identity, Integer>> identities = new HashMap<>();
    Map<Identity, List<Type>> merged = new LinkedHashMap<>();
    Set<Identity> withBoards = new HashSet<>();
    Set<Identity> own = new HashSet<>(List.of(Identity.VARIANT, Identity.PARAMS));
    inputs.forEach(
        (input, source) -> {
          Roles roles = Roles.find(input, choices, source);
          Map<Identity, Integer> columns = identify(input, roles);
          identities.put(input, columns);
          columns.forEach(
              (identity, place) -> {
                List<Type> types = merged.computeIfAbsent(identity, first -> new ArrayList<>());
                if (place == NONE) {
                  return;
                }
                if (!input.isNested(place)) {
                  own.add(identity);
                }
                Type type = input.fields().get(place);
                boolean hasBoards = place == roles.board() && ColumnTypes.holdsText(type);
                if (hasBoards) {
                  withBoards.add(identity);
                }
                // As JSON, each board would be stored in quotes.
                types.add(
                    hasBoards && ColumnTypes.isJson(type)
                        ? ColumnTypes.text(type.getName())
                        : type);
              });
        });
    List<String> asked = new ArrayList<>(partitionBy);
    if (keep != null) {
      checkKept(keep, inputs.keySet());
      asked.addAll(keep);
    }
    merged
        .entrySet()
        .removeIf(
            column ->
                own.contains(column.getKey())
                    ? keep != null && !isKept(column, keep)
                    : !isKept(column, asked));
    nameFields(merged, own, added);

    UniqueNames names = new UniqueNames(merged.values(), added, warn);
    List<Type> fields = new ArrayList<>();
    List<Fill> fills = new ArrayList<>();
    merged.forEach(
        (identity, types) -> {
          boolean everywhere = types.size() == inputs.size();
          Fill fill =
              withBoards.contains(identity)
                      || (identity.role() == Fill.PILES && everywhere && passAsTheyAre(types))
                  ? Fill.INPUT
                  : identity.role();
          fills.add(fill);
          fields.add(
              switch (fill) {
                case VARIANT -> ColumnTypes.text("variant");
                case PARAMS -> ColumnTypes.text("params");
                case PILES -> ColumnTypes.listOf(ColumnTypes.int64(names.free(types.get(0))));
                case INPUT -> common(names.free(types.get(0)), types, everywhere, warn);
              });
        });
    fields.addAll(added);

    Map<Schema, List<Integer>> places = new HashMap<>();
    identities.forEach(
        (input, columns) ->
            places.put(
                input,
                merged.keySet().stream().map(id -> columns.getOrDefault(id, NONE)).toList()));
    return new OutputSchema(new Schema(fields), fills, places);
  }

  /** The {@link #places} of just those columns that pass through. */
  public Map<Schema, List<Integer>> unchanged() {
    Map<Schema, List<Integer>> unchanged = new HashMap<>();
    places.forEach(
        (input, all) ->
            unchanged.put(
                input,
                IntStream.range(0, all.size())
                    .mapToObj(i -> fills.get(i) == Fill.INPUT ? all.get(i) : NONE)
                    .toList()));
    return unchanged;
  }

  /** A file's columns in order. The variant and params get a place even if it has neither. */
  private static Map<Identity, Integer> identify(Schema input, Roles roles) {
    Map<Identity, Integer> columns = new LinkedHashMap<>();
    int variantAt = roles.variant();
    if (variantAt == NONE) {
      int piles = roles.piles() == NONE ? roles.pileColumns().get(0) : roles.piles();
      variantAt = roles.params() == NONE ? piles : roles.params();
    }
    Map<String, Integer> repeats = new HashMap<>();
    for (int place = 0; place < input.fields().size(); place++) {
      if (place == variantAt) {
        columns.put(Identity.VARIANT, roles.variant());
        if (roles.params() == NONE) {
          columns.put(Identity.PARAMS, NONE);
        }
      }
      String name = ColumnChoices.fold(input.fields().get(place).getName());
      if (place == roles.params()) {
        columns.put(Identity.PARAMS, place);
      } else if (place == roles.piles()
          && !(place == roles.board() && name.equals(ColumnChoices.BOARD))) {
        columns.put(Identity.PILES, place);
      } else if (place != roles.variant()) {
        columns.put(new Identity(Fill.INPUT, name, repeats.merge(name, 1, Integer::sum)), place);
      }
    }
    return columns;
  }

  private static void checkKept(List<String> keep, Set<Schema> inputs) {
    Set<String> exists = new HashSet<>(List.of("variant", "params"));
    inputs.forEach(input -> exists.addAll(ColumnChoices.foldAll(input.names())));
    for (String name : keep) {
      if (!name.isEmpty() && !exists.contains(ColumnChoices.fold(name))) {
        Stream<Type> known = inputs.stream().flatMap(input -> input.ownFields().stream());
        throw Refusal.BAD_SETTING.because(
            "%s: the input has no column %s; its columns are %s",
            Setting.KEEP,
            Rejection.quote(name),
            ColumnFinder.list(known.map(Type::getName).distinct().toList()));
      }
    }
  }

  private static boolean isKept(Map.Entry<Identity, List<Type>> column, List<String> names) {
    List<String> kept = ColumnChoices.foldAll(names);
    return column.getKey().equals(Identity.VARIANT)
        || column.getKey().equals(Identity.PARAMS)
        || column.getValue().stream()
            .anyMatch(type -> kept.contains(ColumnChoices.fold(type.getName())));
  }

  /** A field must have just the name by which it is sought, so none gives way to another. */
  private static void nameFields(
      Map<Identity, List<Type>> merged, Set<Identity> own, List<Type> added) {
    List<Type> named = new ArrayList<>(added);
    merged.values().forEach(named::addAll);
    Set<String> taken = new HashSet<>(ColumnChoices.foldAll(new Schema(named).names()));
    merged.forEach(
        (identity, types) -> {
          if (own.contains(identity)) {
            return;
          }
          String field = types.get(0).getName();
          String name = FieldPath.inOutput(field);
          if (!taken.add(ColumnChoices.fold(name))) {
            throw Refusal.BAD_SETTING.because(
                "the field %s would be written as %s, but the output has such a column already. Name that one instead, or leave it out with %s",
                Rejection.quote(field), Rejection.quote(name), Setting.KEEP);
          }
          types.replaceAll(type -> ColumnTypes.renamed(type, name));
        });
  }

  private static boolean passAsTheyAre(List<Type> piles) {
    return ColumnTypes.holdsIntegers(piles.get(0))
        && piles.stream().allMatch(type -> CommonType.sameLayout(type, piles.get(0)));
  }

  private static Type common(
      String name, List<Type> types, boolean everywhere, Consumer<Message> warn) {
    Type type = CommonType.of(name, types, !everywhere);
    if (ColumnTypes.isText(type)
        && !types.stream()
            .allMatch(each -> ColumnTypes.isText(each) || CommonType.hasNoValues(each))) {
      warn.accept(
          Message.of(
              "the files give column %s different types, so it is written as text",
              Rejection.quote(name)));
    }
    return type;
  }
}
