package dev.nimsum.commit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.commit.folder.FolderContents;
import dev.nimsum.commit.guard.StoredSummary;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.history.SummaryHistory;
import dev.nimsum.commit.stored.Admission;
import dev.nimsum.commit.stored.Contents;
import dev.nimsum.commit.stored.NewRows;
import dev.nimsum.commit.stored.StoredRows;
import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.storage.PartitionFolder;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.RowCounts;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;

/** The rows of a result that is no table. */
final class FileRows implements StoredRows {
  private final Target target;
  private final StoredPath path;
  private final StagedOutput staged;
  private final FolderContents files;
  private final History history;

  FileRows(Target target, StagedOutput staged, List<String> partitionsIfNew, RowCounts counts)
      throws IOException {
    this.target = target;
    this.staged = staged;
    path = target.place.path();
    boolean adds = target.options.mode().adds();
    History known = target.keepsHistory() ? History.read(path.child(History.FOLDER), adds) : null;
    if (known == null) {
      known = SummaryHistory.of(adds ? summaries() : Map.of());
    }
    files = new FolderContents(path, adds, staged.folder(), staged.names(), counts);
    files.open(partitionsIfNew, known);
    history = adds ? files.reconcile(known) : known;
  }

  /** By the tags of their runs, the oldest first. */
  private Map<String, JsonNode> summaries() throws IOException {
    Map<String, JsonNode> summaries = new TreeMap<>();
    for (StoredPath file : path.child(Place.RUNS).list()) {
      summaries.put(file.name().replaceFirst("\\..*", ""), StoredSummary.read(file).fields());
    }
    StoredPath only = summaries.isEmpty() ? target.place.earlierSummary() : null;
    if (only != null) {
      StoredSummary summary = StoredSummary.read(only);
      summaries.put(summary.run().tag(), summary.fields());
    }
    return summaries;
  }

  @Override
  public History history() {
    return history;
  }

  @Override
  public Contents contents() {
    return files;
  }

  @Override
  public Admission admit(NewRows rows, Consumer<Message> warn) throws IOException {
    for (Path up = path.path(); up != null && !target.place.isScratch(); up = up.getParent()) {
      PartitionFolder folder = PartitionFolder.parse(up.getName());
      if (folder != null && rows.schema().placeOf(folder.column()) >= 0) {
        warn.accept(
            Message.of(
                "the folder %s repeats a column of the output, which readers of the folder above it refuse or overrule. Write to that one, with %s and %s",
                Rejection.quote(up.getName()), Setting.PARTITION_BY, Setting.MODE));
      }
    }
    return files.admit(rows, target.options.partitionBy(), target.style(), warn);
  }

  @Override
  public Set<StoredPath> makeRoom(Scope scope, FileFormat format) throws IOException {
    return files.cutOut(scope, format, staged::write);
  }

  @Override
  public Map<String, String> partitionTypes() {
    return files.partitionTypes();
  }
}
