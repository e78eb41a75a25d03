package dev.nimsum.write.schema;

import static dev.nimsum.position.ColumnFinder.NONE;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.FieldPath;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.schema.Type;

/**
 * Where the columns of a job's rows go: some into the names of folders, and the others into files.
 *
 * @param partitions the places in {@code rows} of those that name folders, the outermost first
 * @param spellings for each of those, how its values are spelled there
 * @param sources for each column of the {@code files}, its place in {@code rows}, or {@code NONE}
 */
public record FileLayout(
    Schema rows,
    List<Integer> partitions,
    List<FolderSpelling> spellings,
    Schema files,
    List<Integer> sources)
    implements Serializable {
  public static FileLayout of(Schema rows, List<String> partitionBy) {
    ColumnFinder finder = new ColumnFinder(rows, "the output");
    List<Integer> partitions = new ArrayList<>();
    for (String given : partitionBy) {
      String name = nameIn(rows, given);
      if (rows.placeOf(name) < 0) {
        throw Refusal.BAD_SETTING.because(
            "the new rows have no column %s, by which the output is partitioned; their columns are %s. Add it to the input or to %s, or choose other partitions with %s",
            Rejection.quote(name),
            ColumnFinder.list(rows.names()),
            Setting.KEEP,
            Setting.PARTITION_BY);
      }
      int place = finder.named(name, Setting.PARTITION_BY);
      if (partitions.contains(place)) {
        throw Refusal.BAD_SETTING.because(
            "%s names %s twice", Setting.PARTITION_BY, Rejection.quote(name));
      }
      if (!ColumnTypes.isScalar(rows.fields().get(place))) {
        throw Refusal.BAD_SETTING.because(
            "%s: %s is a list or a struct; expected a plain column",
            Setting.PARTITION_BY, Rejection.quote(name));
      }
      partitions.add(place);
    }
    List<Integer> sources =
        IntStream.range(0, rows.fields().size())
            .boxed()
            .filter(place -> !partitions.contains(place))
            .toList();
    if (sources.isEmpty()) {
      throw Refusal.BAD_SETTING.because(
          "%s names every column; leave one for the files", Setting.PARTITION_BY);
    }
    return new FileLayout(
        rows,
        partitions,
        Collections.nCopies(partitions.size(), FolderSpelling.AS_PRINTED),
        new Schema(sources.stream().map(rows.fields()::get).toList()),
        sources);
  }

  /** What the rows call a column or a field by which they are partitioned. */
  public static String nameIn(Schema rows, String name) {
    String field = FieldPath.inOutput(name.strip());
    return rows.placeOf(name) < 0 && rows.placeOf(field) >= 0 ? field : name;
  }

  public List<String> partitionNames() {
    return partitions.stream().map(rows.names()::get).toList();
  }

  /** The same with these names of folders, and these columns in the files, found by their names. */
  public FileLayout like(List<String> folders, Schema columns) {
    List<Type> fields = new ArrayList<>(rows.fields());
    for (int i = 0; i < folders.size(); i++) {
      fields.set(
          partitions.get(i), ColumnTypes.renamed(fields.get(partitions.get(i)), folders.get(i)));
    }
    List<String> names = rows.names().stream().map(ColumnChoices::fold).toList();
    return new FileLayout(
        new Schema(fields),
        partitions,
        spellings,
        columns,
        columns.names().stream().map(ColumnChoices::fold).map(names::indexOf).toList());
  }

  public FileLayout spelled(List<FolderSpelling> others) {
    return new FileLayout(rows, partitions, others, files, sources);
  }

  /**
   * Turns lists that go by the first columns of the rows into lists that go by those of the files.
   */
  public Map<Schema, List<Integer>> inFiles(Map<Schema, List<Integer>> inRows) {
    Map<Schema, List<Integer>> inFiles = new HashMap<>();
    inRows.forEach(
        (input, places) ->
            inFiles.put(
                input,
                sources.stream()
                    .map(
                        place -> place == NONE || place >= places.size() ? NONE : places.get(place))
                    .toList()));
    return inFiles;
  }
}
