package dev.nimsum.format.parquet.read;

import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.parquet.encoding.PageCursor;
import dev.nimsum.format.parquet.encoding.UnsupportedFeature;
import dev.nimsum.format.parquet.notes.Calendar;
import dev.nimsum.format.parquet.notes.FileNotes;
import dev.nimsum.format.parquet.notes.RangeIndex;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** What a Parquet file's footer says: its schema, its row groups and its notes. */
public final class ParquetFile {
  /** Spark lacks the first, and reads only one of the two formats that go by the other's name. */
  private static final Set<CompressionCodecName> NOT_FOR_SPARK =
      Set.of(CompressionCodecName.BROTLI, CompressionCodecName.LZ4);

  private final Schema schema;
  private final List<@Nullable Integer> fieldIds;
  private final Calendar calendar;
  private final FileNotes notes;
  private final @Nullable RangeIndex rangeIndex;
  private final List<RowGroup> rowGroups = new ArrayList<>();
  private final Set<String> withValues = new HashSet<>();

  /**
   * Reads the footer, or returns null if the file does not start as Parquet does.
   *
   * @param shared gives one instance for all equal schemas
   * @param longestRows by column name, the entries after which a row may be cut off
   */
  public static @Nullable ParquetFile read(
      FileStatus status,
      FSDataInputStream input,
      UnaryOperator<Schema> shared,
      Function<Schema, ToIntFunction<String>> longestRows)
      throws IOException {
    String name = Locations.display(status.getPath());
    if (!Footer.isParquet(name, input, status.getLen())) {
      return null;
    }
    try {
      Footer footer = Footer.read(name, input, status.getLen());
      return new ParquetFile(status.getPath(), footer, input, shared, longestRows);
    } catch (UnsupportedFeature e) {
      throw e.in(name);
    } catch (ParquetDecodingException e) {
      throw damaged(name, e);
    }
  }

  /** The same, for a file whose rows are never cut off. */
  public static @Nullable ParquetFile readWhole(FileStatus status, FSDataInputStream input)
      throws IOException {
    return read(status, input, schema -> schema, schema -> column -> Integer.MAX_VALUE / 2);
  }

  private ParquetFile(
      Path file,
      Footer footer,
      FSDataInputStream input,
      UnaryOperator<Schema> shared,
      Function<Schema, ToIntFunction<String>> longestRows)
      throws IOException {
    ParquetMetadata metadata = footer.metadata();
    schema = shared.apply(new Schema(metadata.getFileMetaData().getSchema().getFields()));
    List<String[]> leaves = metadata.getFileMetaData().getSchema().getPaths();
    ToIntFunction<String> longestRow = longestRows.apply(schema);
    long rowsBefore = 0;
    for (BlockMetaData block : metadata.getBlocks()) {
      if (block.getRowCount() < 0 || block.getColumns().size() != leaves.size()) {
        throw new ParquetDecodingException("a row group does not fit the schema");
      }
      if (block.getRowCount() > 0) {
        boolean copyable = RowGroup.isWorthCopying(block);
        List<RowGroup.Chunk> chunks =
            block.getColumns().stream().map(chunk -> plan(chunk, longestRow, copyable)).toList();
        rowGroups.add(
            new RowGroup(file.toString(), schema, rowsBefore, block.getRowCount(), chunks));
      }
      rowsBefore += block.getRowCount();
    }
    fieldIds = footer.fieldIds();
    calendar = footer.notes().calendar(schema);
    List<String> columns = leaves.stream().map(path -> path[0]).toList();
    notes =
        footer
            .notes()
            .read(schema, (column, most) -> dictionary(input, columns.indexOf(column), most));
    rangeIndex = footer.notes().rangeIndex();
  }

  private RowGroup.Chunk plan(
      ColumnChunkMetaData chunk, ToIntFunction<String> longestRow, boolean copyable) {
    if (chunk.getCodec() == CompressionCodecName.LZO) {
      throw new UnsupportedFeature("pages compressed with LZO");
    }
    String column = chunk.getPath().toArray()[0];
    Statistics<?> statistics = chunk.getStatistics();
    if (statistics == null
        || statistics.hasNonNullValue()
        || statistics.getNumNulls() != chunk.getValueCount()) {
      withValues.add(column);
    }
    return new RowGroup.Chunk(
        chunk.getStartingPos(),
        chunk.getTotalSize(),
        chunk.getTotalUncompressedSize(),
        Math.max(0, chunk.getValueCount()),
        chunk.getCodec(),
        longestRow.applyAsInt(column),
        copyable ? new ChunkMetadata(chunk) : null);
  }

  /** The first dictionary of a leaf of text. pandas repeats all categories in every row group. */
  private @Nullable List<String> dictionary(FSDataInputStream input, int leaf, int mostBytes)
      throws IOException {
    List<String> values = new ArrayList<>();
    if (rowGroups.isEmpty()) {
      return values;
    }
    try (PageStream pages =
        new PageStream(input::readFully, rowGroups.get(0).chunks().get(leaf), false, 1 << 14)) {
      PageHeader header = pages.nextHeader();
      if (!header.isSetDictionary_page_header()) {
        return values;
      }
      if (header.getUncompressed_page_size() > mostBytes) {
        return null;
      }
      PageCursor page = pages.decompress(pages.body(header), header.getUncompressed_page_size());
      while (values.size() < header.getDictionary_page_header().getNum_values()) {
        int length = page.readInt();
        // Thousands of files may have the same categories.
        values.add(
            new String(page.bytes, page.take(length), length, StandardCharsets.ISO_8859_1)
                .intern());
      }
      return values;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (IOException | IndexOutOfBoundsException e) {
      throw new ParquetDecodingException("a dictionary cannot be read", e);
    }
  }

  public Schema schema() {
    return schema;
  }

  /**
   * The ids by which a table knows the fields: one for each, a group's before those of its parts.
   * The schema has none, since there an id stands for an {@link ExtendedType}.
   */
  public List<@Nullable Integer> fieldIds() {
    return fieldIds;
  }

  /** Those that have rows. */
  public List<RowGroup> rowGroups() {
    return rowGroups;
  }

  public Calendar calendar() {
    return calendar;
  }

  public FileNotes notes() {
    return notes;
  }

  public @Nullable RangeIndex rangeIndex() {
    return rangeIndex;
  }

  /** Whether the statistics show that a column has no value in any row. */
  public boolean lacksValues(String column) {
    return !withValues.contains(column);
  }

  /** Whether Spark SQL knows the file's codecs, and what its values mean. */
  public boolean suitsSpark() {
    return schema.fields().stream()
            .noneMatch(type -> ExtendedType.isIn(type, m -> m != ExtendedType.PLAIN))
        && rowGroups.stream()
            .flatMap(group -> group.chunks().stream())
            .noneMatch(chunk -> NOT_FOR_SPARK.contains(chunk.codec()));
  }

  /** A split for each row group that has rows. The schema may differ in its extended types only. */
  public List<Split> splits(Schema readAs) {
    return rowGroups.stream()
        .<Split>map(
            group ->
                new RowGroup(
                    group.file(), readAs, group.rowsBefore(), group.rows(), group.chunks()))
        .toList();
  }

  static UsageException damaged(String place, Exception cause) {
    String detail = cause instanceof ParquetDecodingException ? ": " + cause.getMessage() : "";
    return Refusal.BAD_INPUT
        .because("%s is damaged Parquet%s. Copy or write the file again", place, detail)
        .causedBy(cause);
  }
}
