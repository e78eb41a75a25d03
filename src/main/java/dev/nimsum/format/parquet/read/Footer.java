package dev.nimsum.format.parquet.read;

import dev.nimsum.batch.LittleEndian;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.parquet.encoding.UnsupportedFeature;
import dev.nimsum.format.parquet.notes.FileNotes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** The end of a Parquet file, parsed. */
record Footer(ParquetMetadata metadata, List<@Nullable Integer> fieldIds, FileNotes.Reader notes) {
  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int TAIL = Integer.BYTES + MAGIC.length();

  static boolean isParquet(String name, FSDataInputStream input, long length) throws IOException {
    String start = length < MAGIC.length() ? "" : text(read(input, 0, MAGIC.length()), 0);
    if (start.equals(ENCRYPTED_MAGIC) && text(read(input, length - 4, 4), 0).equals(start)) {
      throw encrypted(name);
    }
    return start.equals(MAGIC);
  }

  static Footer read(String name, FSDataInputStream input, long length) throws IOException {
    byte[] tail = read(input, Math.max(0, length - TAIL), (int) Math.min(length, TAIL));
    if (length < TAIL + MAGIC.length() || !text(tail, Integer.BYTES).equals(MAGIC)) {
      throw Refusal.BAD_INPUT.because(
          "%s is cut off: it starts as Parquet but has no footer. Copy or write it again", name);
    }
    int footerLength = LittleEndian.getInt(tail, 0);
    if (footerLength < 0 || footerLength > length - TAIL) {
      throw new ParquetDecodingException("its footer is longer than the file");
    }
    byte[] stored = read(input, length - TAIL - footerLength, footerLength);
    try {
      return parse(name, stored, length == MAGIC.length() + footerLength + TAIL);
    } catch (UsageException | UnsupportedFeature e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      UnsupportedFeature.throwIfUnknown("codec", e);
      throw new ParquetDecodingException("its footer cannot be read", e);
    }
  }

  private static Footer parse(String name, byte[] stored, boolean isAllThereIs) throws IOException {
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(stored));
    if (footer.isSetEncryption_algorithm()) {
      throw encrypted(name);
    }
    if (isAllThereIs
        && footer.getRow_groups().stream()
            .flatMap(group -> group.getColumns().stream())
            .anyMatch(ColumnChunk::isSetFile_path)) {
      throw Refusal.BAD_INPUT.because(
          "%s only lists the row groups of other Parquet files. Name their folder instead", name);
    }
    List<@Nullable Integer> ids = new ArrayList<>();
    footer.getSchema().stream()
        .skip(1)
        .forEach(field -> ids.add(field.isSetField_id() ? field.getField_id() : null));
    FileNotes.Reader notes = new FileNotes.Reader(footer, stored);
    return new Footer(new ParquetMetadataConverter().fromParquetMetadata(footer), ids, notes);
  }

  private static UsageException encrypted(String name) {
    return Refusal.BAD_INPUT.because(
        "%s is encrypted Parquet; give it to Spark as a table and use %s",
        name, Setting.INPUT_TABLE);
  }

  private static byte[] read(FSDataInputStream input, long offset, int length) throws IOException {
    byte[] bytes = new byte[length];
    input.readFully(offset, bytes);
    return bytes;
  }

  private static String text(byte[] bytes, int from) {
    return new String(bytes, from, bytes.length - from, StandardCharsets.ISO_8859_1);
  }
}
