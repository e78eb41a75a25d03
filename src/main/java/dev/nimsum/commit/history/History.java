package dev.nimsum.commit.history;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.nimsum.batch.Json;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.read.Piece;
import dev.nimsum.read.Selection;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a result remembers. Each run stores all of it anew, as one file in {@code _nimsum}, in the
 * same commit as its rows.
 *
 * @param loads the oldest first
 * @param partitionTypes by column, in Parquet's notation; a column of text has none
 * @param settled the rejects that were mended or replaced, and so must not be added again
 */
public record History(
    int formatVersion, List<Load> loads, Map<String, String> partitionTypes, RejectIds settled) {
  public static final String FOLDER = "_nimsum";
  private static final int FORMAT_VERSION = 1;

  public static History of(List<Load> loads) {
    return new History(FORMAT_VERSION, loads, Map.of(), RejectIds.NONE);
  }

  public static StoredPath fileOf(String tag, StoredPath folder) {
    return folder.child(tag + ".json");
  }

  /** After a commit there is one. */
  public static List<StoredPath> filesIn(StoredPath folder) throws IOException {
    return folder.list().stream().filter(file -> file.name().endsWith(".json")).toList();
  }

  /** Null if there is none, or if it is damaged but not needed. */
  public static @Nullable History read(StoredPath folder, boolean isNeeded) throws IOException {
    List<StoredPath> files = filesIn(folder);
    if (files.isEmpty()) {
      return null;
    }
    StoredPath file = files.get(files.size() - 1);
    JsonProcessingException damage = null;
    try (InputStream in = file.open()) {
      History history =
          Json.MAPPER
              .readerFor(History.class)
              .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
              .readValue(in);
      if (history.formatVersion == FORMAT_VERSION) {
        return history;
      }
    } catch (JsonProcessingException e) {
      damage = e;
    }
    if (!isNeeded) {
      return null;
    }
    throw Refusal.BAD_OUTPUT
        .because(
            "%s tells which rows the result has, but is damaged or from a later nimsum. Use that release, restore the file, or %s the result",
            file, Setting.OVERWRITE)
        .causedBy(damage);
  }

  public byte[] toJson() throws IOException {
    return Json.MAPPER.writeValueAsBytes(this);
  }

  public History with(List<Load> otherLoads) {
    return new History(formatVersion, otherLoads, partitionTypes, settled);
  }

  public History withTypes(Map<String, String> types) {
    return new History(formatVersion, loads, types, settled);
  }

  public History withSettled(RejectIds ids) {
    return new History(formatVersion, loads, partitionTypes, ids);
  }

  /** With the variant of each run spelled anew. */
  public History withGames(UnaryOperator<String> spelling) {
    // Most runs share one, and spelling it takes making its game.
    Map<String, String> spelled = new HashMap<>();
    UnaryOperator<String> once = variant -> spelled.computeIfAbsent(variant, spelling);
    return with(loads.stream().map(load -> load.with(load.recipe().withGame(once))).toList());
  }

  public History plus(Load load) {
    return with(Stream.concat(loads.stream(), Stream.of(load)).toList());
  }

  /**
   * All that earlier runs have brought of the requested rows, under any rules, the oldest first.
   */
  public List<Overlap> overlaps(Request request) {
    Map<String, List<Piece>> byId =
        request.pieces().stream().collect(Collectors.groupingBy(Piece::id));
    List<Overlap> found = new ArrayList<>();
    for (Load load : loads) {
      for (Loaded input : load.inputs()) {
        Selection had = load.rowsOf(input);
        for (Piece piece :
            input.until() == null ? byId.getOrDefault(input.id(), List.of()) : request.pieces()) {
          Selection wanted = request.rowsOf(piece);
          if (input.isOf(piece) && had.mayOverlap(wanted) && !input.lacks(had.narrowedBy(wanted))) {
            found.add(new Overlap(piece, load, input));
          }
        }
      }
    }
    return found;
  }

  /** The {@link Piece#id}s of all that has rows in the result. */
  public Set<String> inputs() {
    return inputsWith(rows -> true);
  }

  /** The same, for all of which some run has taken such rows. */
  public Set<String> inputsWith(Predicate<Selection> rows) {
    return loads.stream()
        .flatMap(load -> load.inputs().stream().filter(input -> rows.test(load.rowsOf(input))))
        .map(Loaded::id)
        .collect(Collectors.toSet());
  }

  /** A column may have gained a type, and with it other keys for its values. */
  public History withPartitions(UnaryOperator<Map<String, String>> keys) {
    return with(
        loads.stream()
            .map(
                load ->
                    load.with(
                        load.partitions().stream().map(keys).collect(Collectors.toSet()),
                        load.inputs()))
            .toList());
  }

  /** Forgets rows that are gone. */
  public History without(Scope scope) {
    return without(
        scope, new Request(List.of(), List.of(), Selection.ALL, Recipe.UNKNOWN), Set.of());
  }

  /** Forgets the rows that a run replaces with those of its request, in these partitions. */
  public History without(Scope scope, Request request, Set<Map<String, String>> written) {
    Map<String, String> versions = new HashMap<>();
    request.pieces().forEach(piece -> versions.put(piece.id(), piece.version()));
    List<Load> left = new ArrayList<>();
    for (Load load : scope.isEverything() ? List.<Load>of() : loads) {
      boolean isAlike = load.recipe().hasRulesOf(request.recipe());
      load.without(
              scope, input -> isAlike && input.version().equals(versions.get(input.id())), written)
          .ifPresent(left::add);
    }
    return with(left);
  }

  /**
   * Forgets runs that a table has been rolled back from. If one had replaced rows, those are back,
   * and nothing tells which they are: its input can then be replaced again, but not appended.
   */
  public History rolledBack(Set<String> runs) {
    List<Load> left = new ArrayList<>();
    RejectIds stillSettled = settled;
    for (Load load : loads) {
      stillSettled = runs.contains(load.run()) ? stillSettled.minus(load.mended()) : stillSettled;
      if (!runs.contains(load.run())) {
        left.add(load);
      } else if (load.replaced()) {
        left.add(
            load.with(
                load.partitions(),
                load.inputs().stream()
                    .map(input -> input.with(Loaded.UNCERTAIN, Set.of()))
                    .toList()));
      }
    }
    return with(left).withSettled(stillSettled);
  }
}
