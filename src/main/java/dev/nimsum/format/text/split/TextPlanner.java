package dev.nimsum.format.text.split;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.error.Setting;
import dev.nimsum.format.text.Dialect;
import dev.nimsum.format.text.detect.ColumnNames;
import dev.nimsum.format.text.detect.FileHead;
import dev.nimsum.format.text.detect.TextFile;
import dev.nimsum.format.text.detect.TextOptions;
import dev.nimsum.format.text.json.JsonDialect;
import dev.nimsum.format.text.json.JsonKinds;
import dev.nimsum.monitor.JobDescription;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.storage.HadoopSettings;
import dev.nimsum.storage.ParallelIo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.schema.Type;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text files into splits.
 *
 * <p>A line break may lie inside a quoted cell, so no look at the middle of a file can tell where a
 * row starts. Each range is therefore scanned from its first line on, all at once, and the result
 * is trusted only if it started where the range before it ended. The same pass counts lines, and
 * finds the types of JSON values.
 */
public final class TextPlanner {
  private static final long SMALLEST_SPLIT = 1 << 20;
  private static final long LARGEST_SPLIT = 64 << 20;
  private static final long DRIVER_BYTES = 32 << 20;
  private static final int SPLITS_A_CORE = 4;

  /** A range of a file, and its scan once there is one. */
  private static final class Part {
    final FileRange range;
    final boolean first;
    RangeScan scan;

    Part(FileRange range, boolean first) {
      this.range = range;
      this.first = first;
      scan = new RangeScan(range.start(), range.end(), 0, true, false, Map.of());
    }
  }

  private record Cut(FileHead head, List<Part> parts) {
    boolean isJson() {
      return head.dialect() instanceof JsonDialect;
    }
  }

  private final Configuration configuration;
  private final @Nullable JavaSparkContext spark;
  private final TextOptions options;
  private final Map<String, Integer> jsonKinds = new HashMap<>();
  private final Map<List<String>, Schema> csvSchemas = new HashMap<>();
  private final Map<List<String>, Schema> jsonSchemas = new HashMap<>();

  /** Without {@code spark}, the driver scans all files itself. */
  TextPlanner(Configuration configuration, @Nullable JavaSparkContext spark, TextOptions options) {
    this.configuration = configuration;
    this.spark = spark;
    this.options = options;
  }

  /** Returns splits in the order of the files and their rows. An empty file has none. */
  public static List<Split> plan(
      JavaSparkContext spark, List<FileStatus> files, TextOptions options) throws IOException {
    long bytes = files.stream().mapToLong(FileStatus::getLen).sum();
    long even = bytes / SPLITS_A_CORE / spark.defaultParallelism() + 1;
    return new TextPlanner(spark.hadoopConfiguration(), spark, options)
        .plan(files, Math.max(SMALLEST_SPLIT, Math.min(even, LARGEST_SPLIT)));
  }

  List<Split> plan(List<FileStatus> files, long splitBytes) throws IOException {
    List<Cut> cuts =
        ParallelIo.map(
                files, file -> Optional.ofNullable(FileHead.of(file, options, configuration)))
            .stream()
            .flatMap(Optional::stream)
            .map(head -> cut(head, splitBytes))
            .toList();
    scanAll(
        cuts.stream()
            .filter(cut -> cut.isJson() || cut.parts().size() > 1)
            .flatMap(cut -> cut.parts().stream())
            .toList());
    for (Cut cut : cuts) {
      for (Part part : cut.parts()) {
        part.scan.kinds().forEach((key, kinds) -> jsonKinds.merge(key, kinds, (a, b) -> a | b));
      }
    }
    List<Split> splits = new ArrayList<>();
    cuts.forEach(cut -> addSplits(cut, splits));
    return splits;
  }

  private static Cut cut(FileHead head, long splitBytes) {
    List<Part> parts = new ArrayList<>();
    for (FileRange range : FileRange.allRows(head).cut(splitBytes)) {
      parts.add(new Part(range, parts.isEmpty()));
    }
    return new Cut(head, parts);
  }

  private void scanAll(List<Part> parts) throws IOException {
    scanInto(
        parts, parts.stream().map(part -> new RangeScan.Request(part.range, part.first)).toList());

    // A scan that started inside a cell nearly always ends in step again, so one more round of
    // all at once mends nearly all. The rest are mended in order.
    List<Part> wrong = new ArrayList<>();
    List<RangeScan.Request> again = new ArrayList<>();
    for (int i = 1; i < parts.size(); i++) {
      if (!follows(parts.get(i), parts.get(i - 1))) {
        wrong.add(parts.get(i));
        again.add(after(parts.get(i), parts.get(i - 1)));
      }
    }
    scanInto(wrong, again);
    for (int i = 1; i < parts.size(); i++) {
      if (!follows(parts.get(i), parts.get(i - 1))) {
        scanInto(List.of(parts.get(i)), List.of(after(parts.get(i), parts.get(i - 1))));
      }
    }
  }

  private void scanInto(List<Part> parts, List<RangeScan.Request> requests) throws IOException {
    List<RangeScan> scans = scan(requests);
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).scan = scans.get(i);
    }
  }

  /** Scans on threads of the driver, or in a Spark job if there is much to read. */
  private List<RangeScan> scan(List<RangeScan.Request> requests) throws IOException {
    long bytes = requests.stream().mapToLong(request -> request.range().bytes()).sum();
    if (spark == null || bytes <= DRIVER_BYTES) {
      // A thread may hold a row of the greatest length, so these are few.
      return ParallelIo.map(requests, 2, request -> request.run(configuration));
    }
    HadoopSettings settings = new HadoopSettings(configuration);
    int tasks = Math.min(requests.size(), SPLITS_A_CORE * spark.defaultParallelism());
    try (JobDescription unused = JobDescription.ofStep(spark, "scanning text")) {
      return spark
          .parallelize(requests, tasks)
          .map(request -> request.run(settings.get()))
          .collect();
    }
  }

  private static boolean follows(Part part, Part before) {
    return part.first || part.scan.start() == before.scan.end();
  }

  private static RangeScan.Request after(Part part, Part before) {
    return new RangeScan.Request(part.range.from(before.scan.end()), true);
  }

  private void addSplits(Cut cut, List<Split> splits) {
    TextFile file = cut.head().file();
    Dialect dialect = cut.head().dialect();
    Schema schema;
    if (cut.isJson()) {
      if (cut.parts().stream().noneMatch(part -> part.scan.hasRows())) {
        return;
      }
      List<String> keys = keys(cut, file);
      dialect = new JsonDialect(dialect.newline(), keys);
      schema = jsonSchemas.computeIfAbsent(keys, same -> jsonSchema(keys, file));
    } else {
      schema =
          csvSchemas.computeIfAbsent(
              cut.head().names(),
              names -> new Schema(names.stream().map(ColumnTypes::text).toList()));
    }
    long line = cut.head().firstLine();
    for (Part part : cut.parts()) {
      if (part.first || part.scan.hasRows()) {
        FileRange exact = new FileRange(file, dialect, part.scan.start(), part.scan.end());
        splits.add(new TextSplit(exact, line, schema, part.scan.hasRejects()));
      }
      line += part.scan.lines();
    }
  }

  private List<String> keys(Cut cut, TextFile file) {
    Map<String, Integer> keys = new LinkedHashMap<>();
    for (Part part : cut.parts()) {
      part.scan.kinds().forEach((key, kinds) -> RangeScan.add(keys, key, kinds, file));
    }
    if (keys.isEmpty()) {
      throw file.refusal(
          "is not JSON Lines: no line is a %s object such as {\"variant\": \"nim\", \"piles\": [3, 5]}, or a reject whose row is one. An array of such objects must be alone in its file, with no comment or other text; give %s or %s if it is something else",
          file.encoding(), Setting.INPUT_FORMAT, Setting.ENCODING);
    }
    List<String> names = List.copyOf(keys.keySet());
    long lines = cut.parts().stream().mapToLong(part -> part.scan.lines()).sum();
    if (lines == 1 && names.stream().noneMatch(options.expected::contains)) {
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
      int kinds = jsonKinds.getOrDefault(keys.get(i), 0);
      fields.add(JsonKinds.type(names.get(i), kinds, options.expected));
    }
    return new Schema(fields);
  }
}
