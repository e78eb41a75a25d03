package dev.nimsum.commit.folder;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.stored.Admission;
import dev.nimsum.commit.stored.Contents;
import dev.nimsum.commit.stored.NewRows;
import dev.nimsum.commit.stored.SchemaFit;
import dev.nimsum.error.Message;
import dev.nimsum.error.Setting;
import dev.nimsum.format.parquet.notes.InputNotes;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.read.Input;
import dev.nimsum.read.Selection;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.PartitionFolder;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.RowCounts;
import dev.nimsum.write.schema.FileLayout;
import dev.nimsum.write.schema.FolderSpelling;
import dev.nimsum.write.task.PartNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The rows of a result that is a folder or one file, and the parts that are staged for it. */
public final class FolderContents implements Contents {
  private final StoredPath result;
  private final boolean joins;
  private final StoredPath staged;
  private final PartNames names;
  private final RowCounts counts;
  private final Map<String, Type> partitionTypes = new HashMap<>();
  private List<String> partitions = List.of();
  private @Nullable EarlierParts earlier;
  private @Nullable Input sample;
  private @Nullable FileLayout layout;
  private @Nullable InputNotes newNotes;
  private boolean isParquet = true;

  /**
   * @param joins whether the new rows join the earlier ones
   * @param staged the folder of the new parts, which have these {@code names}
   */
  public FolderContents(
      StoredPath result, boolean joins, StoredPath staged, PartNames names, RowCounts counts) {
    this.result = result;
    this.joins = joins;
    this.staged = staged;
    this.names = names;
    this.counts = counts;
  }

  /** Takes the result's own partitions if it has rows that stay, and else these. */
  public void open(List<String> partitionsIfNew, History history) throws IOException {
    boolean hasRows = joins && !earlier().isEmpty();
    partitions = hasRows ? earlier().partitions() : partitionsIfNew;
    if (hasRows) {
      sample = PartScan.open(List.of(new Part(earlier().sample(), "")), Selection.ALL);
      history
          .partitionTypes()
          .forEach(
              (column, type) -> partitionTypes.put(column, PartitionTypes.parse(column, type)));
    }
  }

  /** The history without the partitions that someone has deleted. */
  public History reconcile(History history) throws IOException {
    History keyed = history.withPartitions(this::keys);
    Set<Map<String, String>> gone = new HashSet<>();
    keyed.loads().forEach(load -> gone.addAll(load.partitions()));
    gone.removeAll(gone.isEmpty() ? Set.of() : oldCells(partitions(), Selection.ALL));
    return keyed.without(Scope.ofPartitions(gone));
  }

  /** For the history. */
  public Map<String, String> partitionTypes() {
    Map<String, String> stored = new TreeMap<>();
    partitionTypes.forEach((column, type) -> stored.put(column, PartitionTypes.format(type)));
    return stored;
  }

  /**
   * Settles how these rows are stored, so that a reader takes old and new files as one data set.
   *
   * @param asked the partitions that the user has named, if any
   */
  public Admission admit(
      NewRows rows, @Nullable List<String> asked, FileFormat.Style style, Consumer<Message> warn)
      throws IOException {
    isParquet = style.kind() == FileFormat.Kind.PARQUET;
    newNotes = rows.input().notes();
    UnaryOperator<List<String>> inRows =
        columns -> columns.stream().map(name -> FileLayout.nameIn(rows.schema(), name)).toList();
    if (sample == null) {
      partitions = inRows.apply(partitions);
    } else {
      earlier().checkLike(style, asked == null ? partitions : inRows.apply(asked));
    }
    FileLayout asNew = FileLayout.of(rows.schema(), partitions);
    FileLayout fitted = (sample == null ? asNew : fit(asNew, sample, style, warn));
    layout = fitted.spelled(spellings(asNew, rows.input()));
    Map<Schema, List<Integer>> places = layout.inFiles(rows.unchanged());
    return new Admission(
        layout,
        sample == null || !isParquet
            ? newNotes.forOutput(layout.files(), places)
            : newNotes.forOutputLike(layout.files(), places, stored(sample), sample.notes()));
  }

  private FileLayout fit(
      FileLayout asNew, Input sample, FileFormat.Style style, Consumer<Message> warn)
      throws IOException {
    SchemaFit fit = new SchemaFit(name(), stored(sample), asNew.files());
    // CSV has no types, and JSON has none for a column of nulls. There the new one stays.
    Schema joined =
        fit.joined(
            (old, fresh) ->
                isParquet || (style.kind() != FileFormat.Kind.CSV && !CommonType.hasNoValues(old)));
    if (!fit.gained().isEmpty() && (!isParquet || result.isOnObjectStore())) {
      throw earlier()
          .refusal(
              "it has no column %s, and only Parquet files that can be renamed gain one. Leave that out with %s, or write to a new output",
              ColumnFinder.list(fit.gained()), Setting.KEEP);
    }
    fit.tell("null", warn);
    return asNew.like(partitions, joined);
  }

  private Schema stored(Input sample) throws IOException {
    if (sample.isEmpty()) {
      throw earlier()
          .refusal(
              "%s has no rows to show its columns. Delete that file",
              Locations.display(earlier().sample().getPath()));
    }
    return sample.schemas().keySet().iterator().next();
  }

  private List<FolderSpelling> spellings(FileLayout asNew, Input input) throws IOException {
    List<FolderSpelling> spellings = new ArrayList<>();
    for (int place : asNew.partitions()) {
      Type column = asNew.rows().fields().get(place);
      String name = ColumnChoices.fold(column.getName());
      FolderSpelling spelling =
          PartitionTypes.settle(
              column,
              name.matches("variant|params") ? List.of() : input.typesOf(name),
              partitionTypes.get(name),
              sample == null ? List.of() : earlier().valuesOf(name));
      if (spelling.isSettled()) {
        partitionTypes.put(name, spelling.type().fields().get(0));
      }
      spellings.add(spelling);
    }
    return spellings;
  }

  @Override
  public String name() {
    return result.toString();
  }

  @Override
  public List<String> partitions() {
    return ColumnChoices.foldAll(partitions);
  }

  @Override
  public @Nullable Type typeOf(String column) {
    if (partitions().contains(column)) {
      return partitionTypes.getOrDefault(column, ColumnTypes.text(column));
    }
    Collection<Schema> files =
        layout != null
            ? List.of(layout.files())
            : sample == null ? List.of() : sample.schemas().keySet();
    return Schema.typesOf(column, files).stream().findFirst().orElse(null);
  }

  @Override
  public void checkCuttable(String column, List<Type> inputTypes) throws IOException {
    if (Stream.concat(Stream.ofNullable(typeOf(column)), inputTypes.stream())
        .anyMatch(ValueKind::isTimestamp)) {
      throw cannotCut(column, "it is a timestamp, which only a table can cut by day");
    } else if (partitions().contains(column)) {
      return;
    } else if (!isParquet) {
      throw cannotCut(column, "it is no partition, and files of text are not cut");
    } else if (sample != null && stored(sample).placeOf(column) < 0) {
      throw cannotCut(column, "the earlier rows do not have it");
    }
  }

  @Override
  public Set<Map<String, String>> oldCells(List<String> columns, Selection rows)
      throws IOException {
    return count(earlier().byFolder(), columns, rows, folder -> 1L).keySet();
  }

  @Override
  public long oldRows(Selection rows) throws IOException {
    return count(earlier().byFolder(), List.of(), rows, null).getOrDefault(Map.of(), 0L);
  }

  @Override
  public Map<Map<String, String>, Long> newRows(List<String> columns, Selection rows)
      throws IOException {
    Map<String, Long> sizes =
        partitions.isEmpty() ? Map.of("", counts.written()) : counts.partitions();
    Map<String, List<FileStatus>> files = new HashMap<>();
    for (String folder : sizes.keySet()) {
      files.put(folder, isInFolders(columns, rows) ? List.of() : stagedIn(folder));
    }
    return count(files, columns, rows, sizes::get);
  }

  private List<FileStatus> stagedIn(String folder) throws IOException {
    return Stream.of(staged.fileSystem().listStatus(staged.child(folder).path()))
        .filter(file -> names.isOwn(file.getPath().getName()))
        .toList();
  }

  private boolean isInFolders(List<String> columns, Selection rows) {
    return partitions().containsAll(columns) && partitions().containsAll(rows.columns());
  }

  /** Opens the files only if their folders, with the {@code sizes} of those, do not tell. */
  private Map<Map<String, String>, Long> count(
      Map<String, List<FileStatus>> byFolder,
      List<String> columns,
      Selection rows,
      @Nullable Function<String, Long> sizes)
      throws IOException {
    Map<Map<String, String>, Long> cells = new HashMap<>();
    if (sizes != null && isInFolders(columns, rows)) {
      for (String folder : byFolder.keySet()) {
        if (rows.covers(cellOf(folder))) {
          cells.merge(only(columns, cellOf(folder)), sizes.apply(folder), Long::sum);
        }
      }
      return cells;
    }
    List<Part> parts = Part.in(byFolder, folder -> rows.touches(cellOf(folder)));
    Map<String, String> folders = Part.foldersByName(parts);
    List<String> inFiles = columns.stream().filter(this::isInFiles).toList();
    PartScan.count(parts, inFiles, rows.on(this::isInFiles))
        .forEach(
            (file, found) ->
                found.forEach(
                    (texts, size) -> {
                      Map<String, String> cell = cellOf(Objects.requireNonNull(folders.get(file)));
                      cell.putAll(keys(texts));
                      cells.merge(only(columns, cell), size, Long::sum);
                    }));
    return cells;
  }

  /** Returns the earlier files and folders that must go, once the rows that stay are staged. */
  public Set<StoredPath> cutOut(Scope scope, FileFormat format, PartCutter.Stager stager)
      throws IOException {
    if (sample == null) {
      return Set.of();
    }
    boolean gainsColumns = format.schema().fields().size() > stored(sample).fields().size();
    return new PartCutter(earlier(), this::cellOf, format, Objects.requireNonNull(newNotes), stager)
        .cut(scope, scope.cut().on(this::isInFiles), gainsColumns);
  }

  private boolean isInFiles(String column) {
    return !partitions().contains(column);
  }

  private Map<String, String> cellOf(String folder) {
    return keys(PartitionFolder.valuesIn(folder));
  }

  private static Map<String, String> only(List<String> columns, Map<String, String> cell) {
    Map<String, String> some = new HashMap<>(cell);
    some.keySet().retainAll(columns);
    return some;
  }

  private EarlierParts earlier() throws IOException {
    if (earlier == null) {
      earlier = EarlierParts.find(result, name -> names.tag() != null && names.isOwn(name));
    }
    return earlier;
  }
}
