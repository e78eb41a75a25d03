package dev.nimsum.commit;

import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.Schema;
import dev.nimsum.commit.table.CatalogTable;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.parquet.notes.InputNotes;
import dev.nimsum.write.FileLayout;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A catalog table, which Spark loads from staged Parquet once every row is accounted for. */
public final class TableTarget extends ScratchTarget {
  private final CatalogTable table;

  /** Of a new table, as the rows spell them. */
  private List<String> partitions = List.of();

  /**
   * Refuses what can be told before any input is read.
   *
   * @param inputTable the table that the job reads, if any
   * @param inputs the folders and files that it reads
   */
  public TableTarget(
      String name,
      WriteOptions options,
      Configuration hadoop,
      @Nullable String inputTable,
      Collection<Path> inputs)
      throws IOException {
    super(name, options, hadoop);
    table =
        new CatalogTable(
            name, options.mode(), options.partitionBy(), options.format().compression());
    table.checkApart(inputTable, inputs);
    if (options.rejects().path() == null && !options.rejects().failFast()) {
      throw new UsageException(
          "a table has no place for rejected rows. Add --rejects PATH, or --fail-fast");
    }
    if (options.format().kind() != null || options.format().spreadsheet()) {
      throw new UsageException(
          "a table's catalog chooses its format. Drop --format and --spreadsheet");
    }
    table.checkWritable();
  }

  /** Spark reads the staged files, and would take a column of a newer type for plain bytes. */
  @Override
  public Admission admit(
      Schema rows, Map<Schema, List<Integer>> unchanged, InputNotes notes, Consumer<String> warn)
      throws IOException {
    for (Type column : rows.fields()) {
      if (ExtendedType.isIn(column, ExtendedType::isNewerType)) {
        throw new UsageException(
            "Spark cannot load %s into a table, for its Parquet type. Leave it out with --keep"
                .formatted(Rejection.quote(column.getName())));
      }
    }
    partitions = FileLayout.of(rows, options.partitionsOrDefault()).partitionNames();
    Schema files = options.mode().adds() ? table.stagedAs(rows) : rows;
    return new Admission(
        FileLayout.of(rows, List.of()).like(List.of(), files),
        notes.forOutput(files, unchanged).withoutLogicalTypes());
  }

  @Override
  List<String> partitionColumns() throws IOException {
    return table.partitionsOr(partitions);
  }

  @Override
  void assemble(StagedOutput staged, Merger merger) throws IOException {
    table.load(staged.parts(), partitions, staged.terminal()::warn);
  }
}
