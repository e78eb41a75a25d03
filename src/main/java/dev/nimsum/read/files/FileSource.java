package dev.nimsum.read.files;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.format.InputFormat;
import dev.nimsum.format.parquet.notes.Calendar;
import dev.nimsum.format.parquet.notes.InputNotes;
import dev.nimsum.format.parquet.read.ParquetFile;
import dev.nimsum.format.text.detect.TextOptions;
import dev.nimsum.format.text.split.TextPlanner;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Engine;
import dev.nimsum.read.FieldReader;
import dev.nimsum.read.Input;
import dev.nimsum.read.MendedLine;
import dev.nimsum.read.NestedFields;
import dev.nimsum.read.Piece;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Selection;
import dev.nimsum.read.Source;
import dev.nimsum.read.TestFile;
import dev.nimsum.storage.Credentials;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.ParallelIo;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;

/** Parquet and text files in any mix, read in the order in which they were named. */
public final class FileSource implements Source {
  private final JavaSparkContext spark;
  private final InputRequest request;
  private final Consumer<Message> warn;
  private final List<Path> roots;

  private final FileLister.Listing listing;
  private final Map<Schema, Schema> schemas = new ConcurrentHashMap<>();

  /** By the names of the files that have been opened. */
  private final Map<String, List<Split>> opened = new LinkedHashMap<>();

  private NestedFields nested = NestedFields.NONE;

  /** Lists the files, and opens none. */
  public FileSource(JavaSparkContext spark, InputRequest request, Consumer<Message> warn)
      throws IOException {
    this.spark = spark;
    this.request = request;
    this.warn = warn;
    roots =
        request.paths().stream()
            .map(path -> Locations.parse(path, spark.hadoopConfiguration()))
            .toList();
    listing = FileLister.list(roots, request, spark.hadoopConfiguration(), warn);
  }

  /** The columns that these files store, without those that their folders would add. */
  public static Input openAlone(
      JavaSparkContext spark, List<FileStatus> files, Consumer<Message> warn) throws IOException {
    // JSON keeps the numbers and flags of an expected column as text.
    boolean isJson = files.stream().anyMatch(file -> file.getPath().getName().contains("jsonl"));
    Predicate<String> expected =
        name -> !isJson || ColumnChoices.BY_NAME.mayHaveRole(name) || name.equals("winner");
    InputRequest request =
        new InputRequest(
            List.of(), new ExpectedColumns(expected, ColumnChoices.BY_NAME::mayHoldPiles));
    return new FileSource(spark, request, warn)
        .open(files.stream().map(file -> new InputFile(file, Map.of(), file.getPath())).toList());
  }

  @Override
  public List<Map<String, Object>> describe() {
    List<Map<String, Object>> inputs = new ArrayList<>();
    Map<Path, List<InputFile>> byRoot =
        listing.files().stream().collect(Collectors.groupingBy(InputFile::root));
    for (Path root : roots) {
      List<FileStatus> found =
          byRoot.getOrDefault(root, List.of()).stream().map(InputFile::status).toList();
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("path", Credentials.outOfPath(Locations.display(root)));
      fields.put("files", found.size());
      fields.put("bytes", found.stream().mapToLong(FileStatus::getLen).sum());
      found.stream()
          .mapToLong(FileStatus::getModificationTime)
          .max()
          .ifPresent(time -> fields.put("modified_at", Instant.ofEpochMilli(time).toString()));
      inputs.add(fields);
    }
    return inputs;
  }

  @Override
  public List<Path> paths() {
    List<Path> paths = new ArrayList<>(roots);
    listing.files().forEach(file -> paths.add(file.status().getPath()));
    JudgeFiles judge = request.judge();
    if (judge != null && judge.answers() != JudgeFiles.Answers.NONE) {
      tests().stream().map(TestFile::answer).filter(Objects::nonNull).forEach(paths::add);
    }
    return paths;
  }

  @Override
  public List<TestFile> tests() {
    return List.copyOf(listing.tests().values());
  }

  @Override
  public List<Piece> pieces() throws IOException {
    List<Piece> pieces = new ArrayList<>();
    for (InputFile file : listing.files()) {
      FileStatus status = file.status();
      pieces.add(
          new Piece(
              file.name(),
              Piece.idOf(status.getPath()),
              Piece.version(status.getLen(), status.getModificationTime()),
              Selection.of(file.folderColumns())));
    }
    return pieces;
  }

  @Override
  public List<String> roots() throws IOException {
    return ParallelIo.map(roots, Piece::idOf);
  }

  @Override
  public Selection selection() {
    return request.filter().wanted();
  }

  @Override
  public Input open() throws IOException {
    return openWithout(Set.of());
  }

  @Override
  public Input openWithout(Set<Piece> skipped) throws IOException {
    Set<String> names = skipped.stream().map(Piece::name).collect(Collectors.toSet());
    List<InputFile> files =
        listing.files().stream().filter(file -> !names.contains(file.name())).toList();
    Set<String> inFolders = new HashSet<>(selection().columns());
    for (InputFile file : files) {
      inFolders.retainAll(file.folderColumns().keySet().stream().map(ColumnChoices::fold).toList());
    }
    Input input = open(files);
    nested = NestedFields.of(input, request.expected());
    return request.filter().applyTo(nested.addTo(input), listing.unopened(), inFolders);
  }

  @Override
  public List<MendedLine> mendedLines() throws IOException {
    List<MendedLine> mended = new ArrayList<>();
    for (Map.Entry<String, List<Split>> file : opened.entrySet()) {
      if (file.getValue().stream().anyMatch(Split::holdsRejects)) {
        for (Split split : file.getValue()) {
          addMendedLines(file.getKey(), split, mended);
        }
      }
    }
    return mended;
  }

  private void addMendedLines(String file, Split split, List<MendedLine> mended)
      throws IOException {
    Map<Long, MendedLine> byLine = new HashMap<>();
    split.forEachReject(
        spark.hadoopConfiguration(),
        (reject, line) -> byLine.put(line, MendedLine.of(file, line, reject)));
    FieldReader fields = nested.reader();
    try (BatchReader reader = split.open(spark.hadoopConfiguration())) {
      for (Batch all = reader.next(); all != null; all = reader.next()) {
        Batch selected = request.filter().select(fields.read(all));
        for (int row = 0; row < selected.rows(); row++) {
          long line = selected.origin().position(row);
          mended.add(byLine.getOrDefault(line, MendedLine.ofPlainRow(file, line)));
        }
      }
    }
  }

  @Override
  public boolean mayBeAmong(Selection rows, String piece, String text) {
    return opened.getOrDefault(piece, List.of()).stream()
        .limit(1)
        .allMatch(
            split ->
                new RowFilter(rows)
                    .mayMatch(split.schema(), place -> split.possibleCells(text, place)));
  }

  private Input open(List<InputFile> files) throws IOException {
    boolean allText = request.format() != null && request.format() != InputFormat.PARQUET;
    List<Optional<ParquetFile>> footers =
        allText
            ? Collections.nCopies(files.size(), Optional.empty())
            : FooterReader.read(
                files, request.expected(), this::shared, spark.hadoopConfiguration());
    Map<String, List<Split>> textSplits = planText(files, footers);
    FilePlanner planner =
        new FilePlanner(
            footers.stream().flatMap(Optional::stream).toList(),
            textSplits.values().stream().map(splits -> splits.get(0).schema()).distinct().toList(),
            this::shared);
    List<PlannedFile> planned = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      InputFile file = files.get(i);
      ParquetFile footer = footers.get(i).orElse(null);
      String path = file.status().getPath().toString();
      planned.add(
          footer == null
              ? planner.text(file, textSplits.getOrDefault(path, List.of()))
              : planner.parquet(file, footer));
    }
    planned.removeIf(file -> file.splits().isEmpty());
    planned.forEach(file -> opened.put(file.file().name(), file.splits()));
    if (planned.isEmpty()) {
      return readSplits(planned, Calendar.UNSTATED);
    }
    Set<Calendar> calendars =
        planned.stream().map(PlannedFile::calendar).collect(Collectors.toSet());
    calendars.remove(Calendar.UNSTATED);
    boolean mixesCalendars =
        calendars.stream().anyMatch(Calendar::isJulian)
            && planned.stream()
                    .filter(PlannedFile::hasDates)
                    .map(PlannedFile::calendar)
                    .distinct()
                    .count()
                > 1;
    if (request.engine() == Engine.SQL) {
      return readWithSql(planned, Engine.SQL_ASKED);
    }
    if (mixesCalendars) {
      String why = "the files keep dates in different calendars";
      warn.accept(Message.of("%s, so the sql engine reads them", why));
      return readWithSql(planned, why);
    }
    return readSplits(planned, calendars.stream().findAny().orElse(Calendar.UNSTATED));
  }

  private Schema shared(Schema schema) {
    return schemas.computeIfAbsent(schema, first -> first);
  }

  private Map<String, List<Split>> planText(
      List<InputFile> files, List<Optional<ParquetFile>> footers) throws IOException {
    InputFormat format = request.format();
    List<FileStatus> texts = new ArrayList<>();
    Map<String, List<Split>> byFile = new HashMap<>();
    JudgeFiles judge = request.judge();
    var testNames = JudgeFiles.names(judge == null ? List.of() : files);
    for (int i = 0; i < files.size(); i++) {
      InputFile file = files.get(i);
      boolean claimsParquet =
          format == null
              ? file.name().matches("(?i).*\\.(parquet|parq|pq)")
              : format == InputFormat.PARQUET;
      if (footers.get(i).isPresent()) {
        continue;
      }
      FileStatus status = file.status();
      TestFile test = listing.tests().get(status.getPath());
      if (judge != null && test != null) {
        byFile.put(
            status.getPath().toString(),
            List.of(
                new JudgeSplit(
                    test,
                    testNames.apply(status.getPath()),
                    status.getLen(),
                    shared(judge.schema()),
                    judge)));
      } else if (!claimsParquet) {
        texts.add(file.status());
      } else if (file.status().getLen() == 0) {
        warn.accept(Message.of("%s has 0 bytes, so it adds no rows", file.name()));
      } else {
        throw Refusal.BAD_INPUT.because(
            "%s is not Parquet, or its start is damaged. If it is text, say so with %s",
            file.name(), Setting.INPUT_FORMAT);
      }
    }
    if (texts.isEmpty()) {
      return byFile;
    }
    TextOptions options =
        new TextOptions(
            format,
            request.delimiter(),
            request.encoding(),
            request.noHeader(),
            request.expected());
    for (Split split : TextPlanner.plan(spark, texts, options)) {
      byFile.computeIfAbsent(split.file(), file -> new ArrayList<>()).add(split);
    }
    return byFile;
  }

  private Input readSplits(List<PlannedFile> planned, Calendar calendar) {
    Map<Schema, String> sources = new LinkedHashMap<>();
    List<Split> splits = new ArrayList<>();
    InputNotes notes = new InputNotes(calendar);
    for (PlannedFile file : planned) {
      notes.add(file.splits().get(0).schema(), file.notes());
      sources.putIfAbsent(file.splits().get(0).schema(), file.file().name());
      splits.addAll(file.splits());
    }
    SplitTasks tasks = new SplitTasks(spark, splits, spark.hadoopConfiguration());
    return new Input(
        sources,
        tasks.read(split -> split),
        columns -> tasks.read(split -> split.narrowedTo(columns)),
        null,
        notes,
        null,
        planned.stream().allMatch(file -> file.splits().stream().anyMatch(Split::holdsRejects)));
  }

  /** Spark SQL reads each run of like Parquet files; nimsum reads what Spark cannot. */
  private Input readWithSql(List<PlannedFile> planned, String why) {
    List<Input> parts = new ArrayList<>();
    for (int from = 0, to = 1; from < planned.size(); from = to++) {
      PlannedFile first = planned.get(from);
      while (to < planned.size() && planned.get(to).canFollow(planned.get(to - 1))) {
        to++;
      }
      List<PlannedFile> run = planned.subList(from, to);
      Input part = first.suitsSpark() ? SparkParquetScan.read(run, why) : null;
      if (part == null && first.calendar().isJulian()) {
        throw Refusal.BAD_INPUT.because(
            "%s has Julian dates, but Spark SQL cannot read it. Label it alone, with %s columnar",
            first.file().name(), Setting.ENGINE);
      }
      if (part == null && first.footer() != null) {
        warn.accept(
            Message.of(
                "Spark SQL cannot read %s as it is, so nimsum's own reader does",
                first.file().name()));
      }
      parts.add(part == null ? readSplits(run, Calendar.UNSTATED) : part);
    }
    return Input.concatenate(spark, parts, why);
  }
}
