package dev.nimsum.commit.folder;

import dev.nimsum.batch.Batch;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.format.parquet.notes.InputNotes;
import dev.nimsum.read.Input;
import dev.nimsum.read.Selection;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.PartCopier;
import dev.nimsum.write.task.WriteJob;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;

/**
 * Takes replaced rows out of a folder. A whole partition simply goes. A file that has rows to keep
 * beside replaced ones, or that lacks a new column, is staged again with the run's own parts.
 */
public final class PartCutter {
  /** Runs a task on batches, whose files join this run's parts. */
  public interface Stager {
    List<Long> write(JavaRDD<Batch> batches, WriteJob.Task<Batch, Long> task) throws IOException;
  }

  private final EarlierParts earlier;
  private final Function<String, Map<String, String>> cellOf;
  private final FileFormat format;
  private final InputNotes newNotes;
  private final Stager stager;

  PartCutter(
      EarlierParts earlier,
      Function<String, Map<String, String>> cellOf,
      FileFormat format,
      InputNotes newNotes,
      Stager stager) {
    this.earlier = earlier;
    this.cellOf = cellOf;
    this.format = format;
    this.newNotes = newNotes;
    this.stager = stager;
  }

  /**
   * Returns the files and folders that must go.
   *
   * @param inFiles the conditions of the scope that the names of folders do not answer
   */
  Set<StoredPath> cut(Scope scope, Selection inFiles, boolean gainsColumns) throws IOException {
    List<Part> mixed = parts(cell -> scope.touches(cell) && !scope.covers(cell));
    if (!gainsColumns && !mixed.isEmpty()) {
      Set<String> selected = PartScan.count(mixed, List.of(), inFiles).keySet();
      mixed = mixed.stream().filter(part -> selected.contains(part.name())).toList();
    }
    List<Part> narrow = parts(cell -> gainsColumns && !scope.touches(cell));
    stageAgain(mixed, inFiles);
    stageAgain(narrow, Selection.ALL);
    Set<StoredPath> obsolete = new LinkedHashSet<>();
    for (Part part : parts(scope::covers)) {
      obsolete.add(part.folder().isEmpty() ? pathOf(part) : earlier.result().child(part.folder()));
    }
    Stream.concat(mixed.stream(), narrow.stream()).map(this::pathOf).forEach(obsolete::add);
    return obsolete;
  }

  /** Without the {@code unwanted} rows, if that has any condition. */
  private void stageAgain(List<Part> parts, Selection unwanted) throws IOException {
    if (parts.isEmpty()) {
      return;
    }
    Input old = PartScan.open(parts, unwanted);
    if (!old.notes().sharesCalendarWith(newNotes)) {
      throw earlier.refusal("its dates are in another calendar. Write to a new output");
    }
    JavaRDD<Batch> kept =
        old.leftOut() == null
            ? old.batches()
            : Objects.requireNonNull(old.leftOut().rows())
                .apply(Set.copyOf(format.schema().names()));
    var unused = stager.write(kept, new PartCopier(format, Part.foldersByName(parts)));
  }

  private List<Part> parts(Predicate<Map<String, String>> isChosen) {
    return Part.in(earlier.byFolder(), folder -> isChosen.test(cellOf.apply(folder)));
  }

  private StoredPath pathOf(Part part) {
    return earlier.result().child(part.folder()).child(part.file().getPath().getName());
  }
}
