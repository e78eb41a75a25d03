package dev.nimsum.read.files;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.format.parquet.notes.RangeIndex;
import dev.nimsum.format.parquet.read.ParquetFile;
import dev.nimsum.position.ColumnChoices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.parquet.schema.Type;

/** Settles the columns of each file, which can depend on the files that are read with it. */
final class FilePlanner {
  private final UnaryOperator<Schema> shared;

  /** By folded name, the types that a column has in the files where it may have values. */
  private final Map<String, Set<Type>> filled = new HashMap<>();

  /** Row numbers are no data, unless they are the start of an index that other files go on with. */
  private final boolean keepsDefaultIndex;

  FilePlanner(List<ParquetFile> parquet, List<Schema> text, UnaryOperator<Schema> shared) {
    this.shared = shared;
    text.forEach(schema -> schema.fields().forEach(this::addFilled));
    for (ParquetFile file : parquet) {
      file.schema().fields().stream()
          .filter(column -> !file.lacksValues(column.getName()))
          .forEach(this::addFilled);
    }
    keepsDefaultIndex = parquet.stream().anyMatch(FilePlanner::hasUnnamedIndexOfItsOwn);
  }

  private void addFilled(Type column) {
    if (!CommonType.hasNoValues(column)) {
      filled
          .computeIfAbsent(ColumnChoices.fold(column.getName()), n -> new HashSet<>())
          .add(column);
    }
  }

  private static boolean hasUnnamedIndexOfItsOwn(ParquetFile file) {
    RangeIndex index = file.rangeIndex();
    return index == null
        ? file.schema().names().contains(RangeIndex.UNNAMED)
        : !index.isDefault() && index.column().equals(RangeIndex.UNNAMED);
  }

  PlannedFile text(InputFile file, List<Split> splits) {
    return new PlannedFile(file, null, withFolders(file, splits), false);
  }

  PlannedFile parquet(InputFile file, ParquetFile footer) {
    List<Type> columns = new ArrayList<>(footer.schema().fields());
    columns.replaceAll(
        column ->
            footer.lacksValues(column.getName()) && clashes(column) ? asNull(column) : column);
    Schema schema = shared.apply(new Schema(columns));
    RangeIndex index = footer.rangeIndex();
    List<IndexColumn> added =
        index != null && (keepsDefaultIndex || !index.isDefault())
            ? List.of(new IndexColumn(index))
            : List.of();
    return new PlannedFile(
        file,
        footer,
        withFolders(file, with(footer.splits(schema), added)),
        footer.suitsSpark() && added.isEmpty() && schema.equals(footer.schema()));
  }

  /** Writers guess a type for a column of nulls, which must not count against a real one. */
  private boolean clashes(Type column) {
    Type element = ColumnTypes.element(column);
    return (element == null ? column : element).isPrimitive()
        && filled.getOrDefault(ColumnChoices.fold(column.getName()), Set.of()).stream()
            .anyMatch(other -> !CommonType.sameValues(column, other));
  }

  private static Type asNull(Type type) {
    return type.isPrimitive()
        ? type.withId(ExtendedType.ALWAYS_NULL.id())
        : type.asGroupType().withNewFields(asNull(type.asGroupType().getType(0)));
  }

  private List<Split> withFolders(InputFile file, List<Split> splits) {
    return splits.isEmpty()
        ? splits
        : with(splits, FolderColumn.notIn(splits.get(0).schema(), file));
  }

  private List<Split> with(List<Split> splits, List<? extends AddedColumns.Values> added) {
    return splits.stream()
        .map(split -> AddedColumns.to(split, List.copyOf(added), shared))
        .toList();
  }
}
