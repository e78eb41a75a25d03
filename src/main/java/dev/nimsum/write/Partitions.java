package dev.nimsum.write;

import dev.nimsum.batch.CellSorter;
import dev.nimsum.batch.Column;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.write.schema.FileLayout;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sorts one task's rows into folders such as {@code date=2026-01-31/variant=nim}. */
public final class Partitions {
  /** The most that one run may write to. Each takes a file for every task that has rows for it. */
  public static final int MOST = 20_000;

  private static final int LONGEST_NAME_BYTES = 255;

  /** Takes the first {@code count} of these rows, which ascend. */
  interface Writer {
    void write(String folder, int[] rows, int count) throws IOException;
  }

  private static final class Folder {
    final String path;

    /** By the value in their names, the numbers of the folders inside. */
    final Map<@Nullable String, Integer> inner = new HashMap<>();

    /** Its rows in this batch, and then where the next of them goes. */
    int place;

    long rows;

    Folder(String path) {
      this.path = path;
    }
  }

  private final FileLayout layout;
  private final List<String> names;
  private final RowCounts counts;
  private final CellSorter sorter = new CellSorter();
  private final List<Folder> folders = new ArrayList<>(List.of(new Folder("")));
  private final List<Folder> met = new ArrayList<>();
  private int innermost;
  private int[] folderOfRow = {};
  private int[] sorted = {};
  private int[] selected = {};

  Partitions(FileLayout layout, RowCounts counts) {
    this.layout = layout;
    this.counts = counts;
    names = layout.partitionNames();
  }

  /** Refuses more than {@link #MOST}. */
  public static void checkCount(long partitions, List<String> columns) {
    if (partitions > MOST) {
      throw Refusal.PAST_LIMIT.because(
          "%s %s gives more than %s partitions, which is the limit. Choose columns with fewer values, such as a day rather than a time or an id",
          Setting.PARTITION_BY, String.join(",", columns), String.format(Locale.ROOT, "%,d", MOST));
    }
  }

  /** Hands the rows of each folder to the writer. */
  void split(List<Column> columns, int[] rows, int count, Writer writer) throws IOException {
    if (names.isEmpty()) {
      writer.write("", rows, count);
      return;
    }
    findFolders(columns, rows, count);
    sort(rows, count);
    int start = 0;
    for (Folder folder : met) {
      write(folder, sorted, start, folder.place, writer);
      start = folder.place;
      folder.place = 0;
    }
  }

  /** The same with no sort, if each game has a folder to itself. If not, it does nothing. */
  boolean splitByGame(
      List<Column> columns, GameRows games, Predicate<Column> followsGame, Writer writer)
      throws IOException {
    if (names.isEmpty() || !layout.partitions().stream().map(columns::get).allMatch(followsGame)) {
      return false;
    }
    List<GameRows.Group> groups = games.groups;
    int[] firstRows = new int[groups.size()];
    Arrays.setAll(firstRows, game -> games.rows[groups.get(game).start()]);
    findFolders(columns, firstRows, firstRows.length);
    BitSet taken = new BitSet();
    for (int game = 0; game < groups.size(); game++) {
      taken.set(folderOfRow[game]);
    }
    if (taken.cardinality() < groups.size()) {
      return false;
    }
    for (int game = 0; game < groups.size(); game++) {
      GameRows.Group rows = groups.get(game);
      write(folders.get(folderOfRow[game]), games.rows, rows.start(), rows.end(), writer);
    }
    return true;
  }

  private void findFolders(List<Column> columns, int[] rows, int count) {
    if (folderOfRow.length < count) {
      folderOfRow = new int[rows.length];
      sorted = new int[rows.length];
    }
    Arrays.fill(folderOfRow, 0, count, 0);
    for (int level = 0; level < names.size(); level++) {
      int depth = level;
      sorter.refine(
          columns.get(layout.partitions().get(level)),
          rows,
          count,
          folderOfRow,
          (outer, text) -> find(folders.get(outer), depth, text));
    }
  }

  private void write(Folder folder, int[] rows, int start, int end, Writer writer)
      throws IOException {
    if (selected.length < end - start) {
      selected = new int[rows.length];
    }
    System.arraycopy(rows, start, selected, 0, end - start);
    writer.write(folder.path, selected, end - start);
    folder.rows += end - start;
  }

  /** A counting sort, which keeps the order within each folder. */
  private void sort(int[] rows, int count) {
    met.clear();
    for (int i = 0; i < count; i++) {
      Folder folder = folders.get(folderOfRow[i]);
      if (folder.place++ == 0) {
        met.add(folder);
      }
    }
    int start = 0;
    for (Folder folder : met) {
      int size = folder.place;
      folder.place = start;
      start += size;
    }
    for (int i = 0; i < count; i++) {
      sorted[folders.get(folderOfRow[i]).place++] = rows[i];
    }
  }

  private int find(Folder outer, int depth, @Nullable String text) {
    if (text != null && text.isEmpty() && !layout.spellings().get(depth).isExact()) {
      counts.emptyPartitionColumns.add(names.get(depth));
      return find(outer, depth, null);
    }
    Integer known = outer.inner.get(text);
    if (known != null) {
      return known;
    }
    String spelled = text == null ? null : layout.spellings().get(depth).of(text);
    if (!Objects.equals(spelled, text)) {
      int folder = find(outer, depth, spelled);
      outer.inner.put(text, folder);
      return folder;
    }
    String name = layout.spellings().get(depth).name(names.get(depth), text);
    if (name.getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME_BYTES) {
      throw Refusal.PAST_LIMIT.because(
          "%s: the folder %s would have a name of more than %s bytes, which is the limit. Choose a column with shorter values",
          Setting.PARTITION_BY, Rejection.quote(name), LONGEST_NAME_BYTES);
    }
    if (depth == names.size() - 1) {
      checkCount(++innermost, names);
    }
    folders.add(new Folder(depth == 0 ? name : outer.path + "/" + name));
    outer.inner.put(text, folders.size() - 1);
    return folders.size() - 1;
  }

  void finish() {
    folders.stream()
        .filter(folder -> folder.rows > 0)
        .forEach(folder -> counts.partitions.put(folder.path, folder.rows));
  }
}
