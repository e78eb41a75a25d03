package dev.nimsum.format.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.format.parquet.Encodings;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

/** What the encoders write, parquet-java's own readers must read back. */
class EncodersTest {
  private final Random random = new Random(1);
  private final PageCompressor compressor = new PageCompressor(CompressionCodecName.SNAPPY);

  @Test
  void idsArePackedAsInTheSpecificationsExample() {
    PageBuffer page = new PageBuffer();
    pageOf(LongStream.range(0, 8).toArray(), PageValues::add).writeIds(8, page);

    // The width, the header of one packed group, and the numbers 0 to 7.
    assertThat(Arrays.copyOf(page.array, page.size))
        .containsExactly(3, 3, 0b10001000, 0b11000110, 0b11111010);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5, 8, 100})
  void levelsOfEveryWidthAndCount(int maxLevel) throws IOException {
    for (int count = 1; count < 40; count++) {
      int[] levels = random.ints(count, count % 5 == 0 ? maxLevel : 0, maxLevel + 1).toArray();
      byte[] bytes = new byte[count + PageBuffer.SLACK];
      IntStream.range(0, count).forEach(i -> bytes[i] = (byte) levels[i]);
      PageBuffer page = new PageBuffer();
      RleBitPackedEncoder.writeLevels(bytes, count, maxLevel, page);

      ValuesReader reader =
          new RunLengthBitPackingHybridValuesReader(32 - Integer.numberOfLeadingZeros(maxLevel));
      reader.initFromPage(count, BytesInput.from(page.array, 0, page.size).toInputStream());
      assertThat(IntStream.generate(reader::readInteger).limit(count).toArray()).isEqualTo(levels);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "PORTABLE, 0, 100, PLAIN_DICTIONARY",
    "PORTABLE, 7, 8, PLAIN_DICTIONARY",
    "PORTABLE, 3, 120, PLAIN_DICTIONARY",
    "PORTABLE, 200, 256, PLAIN",
    "PORTABLE, 0, 257, PLAIN",
    "PORTABLE, -5, 100, PLAIN",
    "PORTABLE, 0, 1000000000, PLAIN",
    "COMPACT, -1000000000000, 1000000000000, DELTA_BINARY_PACKED",
    "COMPACT, 7, 8, DELTA_BINARY_PACKED",
    "COMPACT, -9223372036854775808, 9223372036854775807, PLAIN"
  })
  void integersAndTheirBounds(Encodings encodings, long least, long end, Encoding expected)
      throws IOException {
    PrimitiveType type = Types.required(PrimitiveTypeName.INT64).named("x");
    for (int count : new int[] {256, 257, 258, 400}) {
      long[] values = random.longs(count, least, end).toArray();
      ValueEncoder encoder = ValueEncoder.of(type, null, encodings, compressor);
      Statistics<?> bounds = Statistics.createStats(type);
      ValueEncoder.Body page =
          encoder.write(pageOf(values, PageValues::add), compressor.emptyPage(), bounds);

      assertThat(page.encoding()).isEqualTo(expected);
      assertThat(read(type, encoder.endChunk(), page, count, ValuesReader::readLong))
          .isEqualTo(Arrays.stream(values).boxed().toList());
      assertThat(bounds.genericGetMin()).isEqualTo(Arrays.stream(values).min().orElseThrow());
      assertThat(bounds.genericGetMax()).isEqualTo(Arrays.stream(values).max().orElseThrow());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "3, , PLAIN_DICTIONARY",
    "100000, , PLAIN",
    "3, t2 t0 unused t1, PLAIN_DICTIONARY",
    "3, t2 t0, PLAIN"
  })
  void textsAndTheirBounds(int distinct, String categories, Encoding expected) throws IOException {
    PrimitiveType type = ColumnTypes.text("x").asPrimitiveType();
    List<String> texts = random.ints(500, 0, distinct).mapToObj(number -> "t" + number).toList();
    Leaf leaf = new Leaf(PrimitiveTypeName.BINARY, 0, 0);
    long[] slots = texts.stream().mapToLong(leaf::store).toArray();
    List<String> known = categories == null ? null : List.of(categories.split(" ", -1));
    ValueEncoder encoder = ValueEncoder.of(type, known, Encodings.PORTABLE, compressor);
    Statistics<?> bounds = Statistics.createStats(type);
    PageValues ids = pageOf(slots, (values, count) -> encoder.take(leaf.heap(), values, count));
    ValueEncoder.Body page = encoder.write(ids, compressor.emptyPage(), bounds);

    assertThat(page.encoding()).isEqualTo(expected);
    assertThat(
            read(
                type,
                encoder.endChunk(),
                page,
                500,
                reader -> reader.readBytes().toStringUsingUTF8()))
        .isEqualTo(texts);
    assertThat(bounds.minAsString()).isEqualTo(Collections.min(texts));
    assertThat(bounds.maxAsString()).isEqualTo(Collections.max(texts));
  }

  /** In stretches, so that a page may turn wide after it has begun narrow. */
  private PageValues pageOf(long[] slots, ObjIntConsumer<PageValues> add) {
    PageValues page = new PageValues();
    while (page.size() < slots.length) {
      int count = Math.min(slots.length - page.size(), 1 + random.nextInt(40));
      System.arraycopy(slots, page.size(), page.room(count), page.next(), count);
      add.accept(page, count);
    }
    return page;
  }

  private static <T> List<T> read(
      PrimitiveType type,
      DictionaryPage dictionary,
      ValueEncoder.Body page,
      int count,
      Function<ValuesReader, T> next)
      throws IOException {
    ColumnDescriptor column = new ColumnDescriptor(new String[] {"x"}, type, 0, 0);
    ValuesReader reader;
    if (page.encoding().usesDictionary()) {
      DictionaryPage entries =
          new DictionaryPage(
              unpack(dictionary.getBytes()),
              dictionary.getDictionarySize(),
              dictionary.getEncoding());
      reader =
          page.encoding()
              .getDictionaryBasedValuesReader(
                  column, ValuesType.VALUES, entries.getEncoding().initDictionary(column, entries));
    } else {
      reader = page.encoding().getValuesReader(column, ValuesType.VALUES);
    }
    BytesInput values = unpack(page.bytes());
    assertThat(values.size()).isEqualTo(page.unpackedSize());
    reader.initFromPage(count, values.toInputStream());
    return Stream.generate(() -> next.apply(reader)).limit(count).toList();
  }

  private static BytesInput unpack(BytesInput packed) throws IOException {
    return BytesInput.from(Snappy.uncompress(packed.toByteArray()));
  }
}
