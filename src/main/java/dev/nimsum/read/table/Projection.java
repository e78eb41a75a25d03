package dev.nimsum.read.table;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.error.Rejection;
import dev.nimsum.format.parquet.read.ParquetFile;
import dev.nimsum.read.table.ColumnSource.LeafSource;
import dev.nimsum.read.table.TableSnapshot.DataFile;
import dev.nimsum.read.table.TableSnapshot.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Finds a table's columns in the files of one layout, whenever and by whom they were written. */
final class Projection {
  /** A field of a file, which has the leaves from {@code firstLeaf} up to {@code endLeaf}. */
  private record Stored(
      Type type, @Nullable Integer id, int firstLeaf, int endLeaf, List<Stored> parts) {
    static List<Stored> ofAll(List<Type> types, Iterator<@Nullable Integer> ids, int firstLeaf) {
      List<Stored> all = new ArrayList<>();
      int leaf = firstLeaf;
      for (Type type : types) {
        Integer id = ids.next();
        List<Stored> parts =
            type.isPrimitive() ? List.of() : ofAll(type.asGroupType().getFields(), ids, leaf);
        int end = parts.isEmpty() ? leaf + 1 : parts.get(parts.size() - 1).endLeaf;
        all.add(new Stored(type, id, leaf, end, parts));
        leaf = end;
      }
      return all;
    }
  }

  /**
   * How far inside a column a field lies.
   *
   * @param definitions for each level that the file has so far, the table's
   * @param lists the lists and maps around it
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Depth(byte[] definitions, int lists) {
    /** A field that is required in the file is there as soon as its parent is. */
    Depth inside(Repetition inFile, Repetition inTable) {
      int last = definitions.length - 1;
      byte[] deeper = Arrays.copyOf(definitions, last + (inFile == Repetition.REQUIRED ? 1 : 2));
      deeper[deeper.length - 1] =
          (byte) (definitions[last] + (inTable == Repetition.REQUIRED ? 0 : 1));
      return new Depth(deeper, lists + (inTable == Repetition.REPEATED ? 1 : 0));
    }
  }

  private final TableSchema table;
  private final Schema read;
  private final List<Integer> chunks = new ArrayList<>();

  /** By their places, all columns but those that the partition gives. */
  private final Map<Integer, ColumnSource> sources = new HashMap<>();

  /** The {@code partition} has the places of the columns that need not be read. */
  Projection(TableSchema table, List<Field> fields, ParquetFile file, Set<Integer> partition) {
    this.table = table;
    List<Stored> inFile = Stored.ofAll(file.schema().fields(), file.fieldIds().iterator(), 0);
    List<Type> types = new ArrayList<>();
    for (int place = 0; place < fields.size(); place++) {
      if (partition.contains(place)) {
        continue;
      }
      Field field = fields.get(place);
      Stored stored = find(field, inFile);
      if (stored == null) {
        sources.put(place, ColumnSource.constant(table.cell(place, field.ifMissing().get())));
        continue;
      }
      Type wanted = table.schema().fields().get(place);
      Matcher matcher = new Matcher(wanted.getName(), stored.firstLeaf, table.width(place));
      matcher.match(wanted, field, stored, stored.type.getRepetition(), new Depth(new byte[1], 0));
      boolean isAsStored =
          matcher.isAsStored && matcher.leaves.size() == stored.endLeaf - stored.firstLeaf;
      sources.put(
          place,
          isAsStored ? new ColumnSource.AsStored() : new ColumnSource.Rebuilt(matcher.leaves));
      types.add(isAsStored ? wanted : ColumnTypes.renamed(stored.type, wanted.getName()));
      IntStream.range(stored.firstLeaf, stored.endLeaf).forEach(chunks::add);
    }
    NeedsSql.unless(!types.isEmpty(), "a file of the input table has none of its columns");
    read = new Schema(types);
  }

  /** The row groups of a file of this layout. Messages call it the {@code source}. */
  List<Split> splits(ParquetFile footer, DataFile file, String source) {
    List<ColumnSource> columns =
        IntStream.range(0, table.schema().fields().size())
            .mapToObj(
                place ->
                    sources.containsKey(place)
                        ? sources.get(place)
                        : ColumnSource.constant(table.cell(place, file.partition().get(place))))
            .toList();
    return footer.rowGroups().stream()
        .<Split>map(
            group ->
                new TableSplit(
                    group.as(read, chunks), file.opener(), table.schema(), columns, source))
        .toList();
  }

  private static @Nullable Stored find(Field field, List<Stored> among) {
    List<Stored> found =
        among.stream()
            .filter(each -> field.isStoredAs().test(each.type.getName(), each.id))
            .toList();
    NeedsSql.unless(found.size() <= 1, "a file of the input table has a column twice");
    return found.isEmpty() ? null : found.get(0);
  }

  /**
   * Walks one column of the table beside that of the file, and notes where each leaf comes from.
   */
  private static final class Matcher {
    final List<LeafSource> leaves = new ArrayList<>();

    /** Whether each leaf so far is the file's leaf of the same place, just as it is. */
    boolean isAsStored = true;

    private final String column;
    private final int firstLeaf;
    private final int width;

    Matcher(String column, int firstLeaf, int width) {
      this.column = column;
      this.firstLeaf = firstLeaf;
      this.width = width;
    }

    void match(Type wanted, Field field, Stored stored, Repetition inFile, Depth outer) {
      require(inFile == Repetition.REQUIRED || inFile == wanted.getRepetition());
      isAsStored &= inFile == wanted.getRepetition();
      Depth depth = outer.inside(inFile, wanted.getRepetition());
      if (wanted.isPrimitive()) {
        ValueChange change = ValueChange.between(stored.type, wanted.asPrimitiveType(), width);
        if (change == null) {
          throw misfit();
        }
        isAsStored &= change == ValueChange.NONE && stored.firstLeaf - firstLeaf == leaves.size();
        leaves.add(
            new LeafSource(
                stored.firstLeaf - firstLeaf, depth.definitions, depth.lists, change, width));
      } else if (ColumnTypes.isMap(wanted)) {
        require(ColumnTypes.isMap(stored.type) && stored.parts.get(0).parts.size() == 2);
        for (int i = 0; i < 2; i++) {
          Stored part = stored.parts.get(0).parts.get(i);
          Type type = wanted.asGroupType().getType(0).asGroupType().getType(i);
          match(type, field.parts().get(i), part, part.type.getRepetition(), inList(depth));
        }
      } else if (ColumnTypes.isList(wanted)) {
        require(ColumnTypes.isList(stored.type));
        // In older lists, the repeated field is itself the element.
        boolean isWrapped = ColumnTypes.wrapsElement(stored.type.asGroupType());
        Stored element = isWrapped ? stored.parts.get(0).parts.get(0) : stored.parts.get(0);
        match(
            wanted.asGroupType().getType(0).asGroupType().getType(0),
            field.parts().get(0),
            element,
            isWrapped ? element.type.getRepetition() : Repetition.REQUIRED,
            inList(depth));
      } else {
        matchStruct(wanted.asGroupType().getFields(), field.parts(), stored, depth);
      }
    }

    private static Depth inList(Depth depth) {
      return depth.inside(Repetition.REPEATED, Repetition.REPEATED);
    }

    private void matchStruct(List<Type> wanted, List<Field> fields, Stored struct, Depth depth) {
      require(struct.type.getLogicalTypeAnnotation() == null);
      // Readers differ on whether a struct is null if the file has none of its present fields.
      require(fields.stream().anyMatch(field -> find(field, struct.parts) != null));
      for (int i = 0; i < wanted.size(); i++) {
        Stored part = find(fields.get(i), struct.parts);
        if (part != null) {
          match(wanted.get(i), fields.get(i), part, part.type.getRepetition(), depth);
          continue;
        }
        require(fields.get(i).ifMissing().get() == null);
        isAsStored = false;
        // Any leaf of the struct shows where the struct is, and so where this field is null.
        LeafSource nulls =
            new LeafSource(
                struct.firstLeaf - firstLeaf, depth.definitions, depth.lists, ValueChange.NONE, 0);
        new Schema(List.of(wanted.get(i)))
            .toParquet()
            .getPaths()
            .forEach(leaf -> leaves.add(nulls));
      }
    }

    private void require(boolean fits) {
      if (!fits) {
        throw misfit();
      }
    }

    private NeedsSql misfit() {
      return new NeedsSql(
          "a file of the input table stores the column %s in an unusual form",
          Rejection.quote(column));
    }
  }
}
