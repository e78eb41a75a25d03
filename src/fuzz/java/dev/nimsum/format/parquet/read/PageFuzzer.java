package dev.nimsum.format.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageTypeParser;

/** Any pages give whole rows or name the file as damaged, quickly and in a small heap. */
public final class PageFuzzer {
  private static final Configuration HADOOP = new Configuration();
  private static final Path FILE = Path.of("pages.bin").toAbsolutePath();
  private static final CompressionCodecName[] CODECS = {
    CompressionCodecName.UNCOMPRESSED,
    CompressionCodecName.UNCOMPRESSED,
    CompressionCodecName.SNAPPY
  };
  private static final List<Schema> SCHEMAS =
      Stream.of(
              "required int64 x;",
              "optional int32 x;",
              "optional boolean x;",
              "required double x;",
              "optional binary x (STRING);",
              "required fixed_len_byte_array(16) x (UUID);",
              "optional int96 x;",
              "repeated int32 x;",
              "optional group x (LIST) { repeated group list { optional int64 element; } }",
              "optional group x { repeated group y { repeated binary z; } }")
          .map(field -> MessageTypeParser.parseMessageType("message m {" + field + "}"))
          .map(message -> new Schema(message.getFields()))
          .toList();

  private PageFuzzer() {}

  public static void fuzzerTestOneInput(FuzzedDataProvider data) throws IOException {
    Schema schema = data.pickValue(SCHEMAS);
    CompressionCodecName codec = data.pickValue(CODECS);
    ByteArrayOutputStream pages = new ByteArrayOutputStream();
    long entries = 0;
    for (int left = data.consumeInt(1, 3); left > 0; left--) {
      entries += addPage(data, pages);
    }
    long rows = Math.max(1, entries - data.consumeInt(0, 20));
    Files.write(FILE, pages.toByteArray());
    RowGroup.Chunk chunk =
        new RowGroup.Chunk(0, pages.size(), pages.size(), entries, codec, 10, null);
    long read = 0;
    try (BatchReader reader =
        new RowGroup(FILE.toString(), schema, 0, rows, List.of(chunk)).open(HADOOP)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        for (int row = 0; row < batch.rows(); row++, read++) {
          batch.columns().get(0).get(row);
        }
      }
      assertThat(read).isEqualTo(rows);
    } catch (UsageException damaged) {
      assertThat(damaged).hasMessageContaining("pages.bin");
    }
  }

  /** Returns the number of entries that the page claims. */
  private static int addPage(FuzzedDataProvider data, ByteArrayOutputStream pages)
      throws IOException {
    PageType type = data.pickValue(PageType.values());
    Encoding encoding = data.pickValue(Encoding.values());
    int count = data.consumeInt(0, 40);
    byte[] body = data.consumeBytes(data.consumeInt(0, 255));
    int unpacked = data.consumeBoolean() ? data.consumeInt() : body.length;
    PageHeader header = new PageHeader(type, unpacked, body.length);
    switch (type) {
      case DATA_PAGE ->
          header.setData_page_header(
              new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE));
      case DATA_PAGE_V2 ->
          header.setData_page_header_v2(
              new DataPageHeaderV2(
                  count, 0, count, encoding, data.consumeInt(-1, 9), data.consumeInt(-1, 9)));
      case DICTIONARY_PAGE ->
          header.setDictionary_page_header(new DictionaryPageHeader(count, Encoding.PLAIN));
      case INDEX_PAGE -> {}
    }
    Util.writePageHeader(header, pages);
    pages.write(body);
    return type == PageType.DATA_PAGE || type == PageType.DATA_PAGE_V2 ? count : 0;
  }
}
