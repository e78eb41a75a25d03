package dev.nimsum.format.text;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.storage.SideBySide;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.schema.Type;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Cuts text files into splits.
 *
 * <p>A line break may lie inside a quoted cell, so no look at the middle of a file can tell where a
 * row starts. Each piece is therefore surveyed from its first line on, all at once, and the result
 * is trusted only if it started where the piece before it ended. The same pass counts lines, and
 * finds the types of JSON values.
 */
public final class TextInput {
  private static final long SMALLEST_SPLIT = 1 << 20;
  private static final long LARGEST_SPLIT = 64 << 20;
  private static final long DRIVER_BYTES = 32 << 20;
  private static final int SPLITS_A_CORE = 4;

  /** A piece of a file, and its survey once there is one. */
  private static final class Part {
    final Piece piece;
    final boolean first;
    PieceScan survey;

    Part(Piece piece, boolean first) {
      this.piece = piece;
      this.first = first;
      survey = new PieceScan(piece.start(), piece.end(), 0, true, Map.of());
    }
  }

  private record Cut(FileHead layout, List<Part> parts) {
    boolean isJson() {
      return layout.rows().dialect() instanceof Dialect.JsonLines;
    }
  }

  private final Workers workers;
  private final TextOptions options;
  private final Map<String, Integer> jsonKinds = new HashMap<>();
  private final Map<List<String>, Schema> csvSchemas = new HashMap<>();
  private final Map<List<String>, Schema> jsonSchemas = new HashMap<>();

  TextInput(Workers workers, TextOptions options) {
    this.workers = workers;
    this.options = options;
  }

  /** Returns splits in the order of the files and their rows. An empty file has none. */
  public static List<Split> plan(
      JavaSparkContext spark, List<FileStatus> files, TextOptions options) throws IOException {
    long bytes = files.stream().mapToLong(FileStatus::getLen).sum();
    long even = bytes / SPLITS_A_CORE / spark.defaultParallelism() + 1;
    Workers workers = new Workers(spark.hadoopConfiguration(), spark, DRIVER_BYTES);
    return new TextInput(workers, options)
        .plan(files, Math.max(SMALLEST_SPLIT, Math.min(even, LARGEST_SPLIT)));
  }

  List<Split> plan(List<FileStatus> files, long splitBytes) throws IOException {
    List<Cut> cuts =
        SideBySide.map(
                files,
                file -> Optional.ofNullable(FileHead.of(file, options, workers.configuration())))
            .stream()
            .flatMap(Optional::stream)
            .map(layout -> cut(layout, splitBytes))
            .toList();
    survey(
        cuts.stream()
            .filter(cut -> cut.isJson() || cut.parts().size() > 1)
            .flatMap(cut -> cut.parts().stream())
            .toList());
    for (Cut cut : cuts) {
      for (Part part : cut.parts()) {
        part.survey.kinds().forEach((key, kinds) -> jsonKinds.merge(key, kinds, (a, b) -> a | b));
      }
    }
    List<Split> splits = new ArrayList<>();
    cuts.forEach(cut -> addSplits(cut, splits));
    return splits;
  }

  private static Cut cut(FileHead layout, long splitBytes) {
    List<Part> parts = new ArrayList<>();
    for (Piece piece : layout.rows().cut(splitBytes)) {
      parts.add(new Part(piece, parts.isEmpty()));
    }
    return new Cut(layout, parts);
  }

  private void survey(List<Part> parts) throws IOException {
    run(parts, parts.stream().map(part -> new PieceScan.Request(part.piece, part.first)).toList());

    // A survey that started inside a cell nearly always ends in step again, so one more round of
    // all at once mends nearly all. The rest are mended in order.
    List<Part> wrong = new ArrayList<>();
    List<PieceScan.Request> again = new ArrayList<>();
    for (int i = 1; i < parts.size(); i++) {
      if (!follows(parts.get(i), parts.get(i - 1))) {
        wrong.add(parts.get(i));
        again.add(after(parts.get(i), parts.get(i - 1)));
      }
    }
    run(wrong, again);
    for (int i = 1; i < parts.size(); i++) {
      if (!follows(parts.get(i), parts.get(i - 1))) {
        run(List.of(parts.get(i)), List.of(after(parts.get(i), parts.get(i - 1))));
      }
    }
  }

  private void run(List<Part> parts, List<PieceScan.Request> requests) throws IOException {
    List<PieceScan> surveys = workers.survey(requests);
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).survey = surveys.get(i);
    }
  }

  private static boolean follows(Part part, Part before) {
    return part.first || part.survey.start() == before.survey.end();
  }

  private static PieceScan.Request after(Part part, Part before) {
    return new PieceScan.Request(part.piece.from(before.survey.end()), true);
  }

  private void addSplits(Cut cut, List<Split> splits) {
    TextFile file = cut.layout().rows().file();
    Dialect dialect = cut.layout().rows().dialect();
    Schema schema;
    if (cut.isJson()) {
      if (cut.parts().stream().noneMatch(part -> part.survey.hasRows())) {
        return;
      }
      List<String> keys = keys(cut, file);
      dialect = new Dialect.JsonLines(dialect.newline(), keys);
      schema = jsonSchemas.computeIfAbsent(keys, same -> jsonSchema(keys, file));
    } else {
      schema =
          csvSchemas.computeIfAbsent(
              cut.layout().names(),
              names -> new Schema(names.stream().map(ColumnTypes::text).toList()));
    }
    long line = cut.layout().firstLine();
    for (Part part : cut.parts()) {
      if (part.first || part.survey.hasRows()) {
        Piece exact = new Piece(file, dialect, part.survey.start(), part.survey.end());
        splits.add(new TextSplit(exact, line, schema));
      }
      line += part.survey.lines();
    }
  }

  private List<String> keys(Cut cut, TextFile file) {
    Map<String, Integer> keys = new LinkedHashMap<>();
    for (Part part : cut.parts()) {
      part.survey.kinds().forEach((key, kinds) -> PieceScan.add(keys, key, kinds, file));
    }
    if (keys.isEmpty()) {
      throw file.refusal(
          "is not JSON Lines: no line is a "
              + file.encoding()
              + " object such as {\"variant\": \"nim\", \"piles\": [3, 5]}. An array of such objects must be alone in its file, with no comment or other text;"
              + " give --input-format or --encoding if it is something else");
    }
    List<String> names = List.copyOf(keys.keySet());
    long lines = cut.parts().stream().mapToLong(part -> part.survey.lines()).sum();
    if (lines == 1 && names.stream().noneMatch(options.isRole)) {
      throw file.notRows(
          "holds a single JSON object, and none of its keys ("
              + ColumnFinder.list(names)
              + ") is a column that the job looks for");
    }
    return names;
  }

  private Schema jsonSchema(List<String> keys, TextFile file) {
    List<String> names = ColumnNames.distinct(keys, file, options);
    List<Type> fields = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      String name = names.get(i);
      int kinds = jsonKinds.getOrDefault(keys.get(i), 0);
      fields.add(
          options.isRole.test(name)
              ? JsonKinds.exactType(name, kinds)
              : JsonKinds.type(name, kinds));
    }
    return new Schema(fields);
  }
}
