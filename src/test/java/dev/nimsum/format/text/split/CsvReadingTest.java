package dev.nimsum.format.text.split;

import static dev.nimsum.format.text.split.Reading.DEFAULTS;
import static dev.nimsum.format.text.split.Reading.noHeader;
import static dev.nimsum.format.text.split.Reading.options;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.nimsum.cli.process.OptionNames;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.InputFormat;
import dev.nimsum.format.text.RowParser;
import dev.nimsum.format.text.detect.TextOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "variant,piles\nnim,\"1,2;3\"\n",
        "variant,piles\r\nnim,\"1,2;3\"",
        "variant,piles\rnim,\"1,2;3\"\r",
        "variant,piles\r\r\nnim,\"1,2;3\"\r\r\n",
        "variant;piles\nnim;\"1,2;3\"\n;\n",
        "variant\tpiles\nnim\t1,2;3\n",
        "variant|piles\nnim|1,2;3\n",
        "\ufeff\"variant\",\"piles\"\n\"nim\",\"1,2;3\"\n\"\",\"\"\n",
        " variant , piles \nnim, \"1,2;3\" \n \n\032",
        "variant,piles,,\nnim,\"1,2;3\",,\n",
        "# variant,piles\nnim,\"1,2;3\"\n"
      })
  void findsTheDialect(String text) throws IOException {
    assertThat(read(text)).containsExactly("variant|piles", "2: nim|1,2;3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Week 3, part 1, final\n\n",
        "Piles\n,,\n",
        "Game;Nim\n\"Saved on\";2024-01-05\n",
        "\"A title\non two lines\"\n",
        "sep=;\n5\" of \"rain\n"
      })
  void skipsTitleRows(String title) throws IOException {
    assertThat(read(title + "id;variant;piles\n1;nim;3, 5\n"))
        .containsExactly("id|variant|piles", "4: 1|nim|3, 5");
  }

  @Test
  void aLaterHeaderNeverTurnsRowsIntoTitles() throws IOException {
    assertThat(read("id,piles\n1,3 5\nvariant,piles\n"))
        .containsExactly("id|piles", "2: 1|3 5", "3: variant|piles");
  }

  @Test
  void rowsAboveTheHeaderAreNotTakenForTitles() throws IOException {
    assertRefused(() -> read("Sorted\n1,3 5\nid,piles\n2,[7]\n"), "data on line 2");
    assertRefused(() -> read("1,3 5\nid,piles"), "data on line 1");
    assertThat(read("Rows,1\nSaved,2024-05-01\nid,piles\n2,7\n"))
        .containsExactly("id|piles", "4: 2|7");
  }

  @Test
  void obeysTheDelimiterThatIsNamed() throws IOException {
    assertThat(read("sep=:\na:piles\n1,2:3\n")).containsExactly("a|piles", "3: 1,2|3");
    assertThat(read("pile1 pile2\n3 5\n", options(null, "space", null)))
        .containsExactly("pile1|pile2", "2: 3|5");
    assertThat(read("a,piles\tb\n1\t2\n", options(InputFormat.TSV, null, null)))
        .containsExactly("a,piles|b", "2: 1|2");
    assertRefused(() -> options(null, "ab", null), "--delimiter is 'ab'");
  }

  @Test
  void aSingleColumnHasNoDelimiter() throws IOException {
    assertThat(read("piles\n1,2,3\n\n\"\"\n\"4,5\"\n"))
        .containsExactly("piles", "2: 1,2,3", "4: ", "5: 4,5");
  }

  @Test
  void keepsCellsAsTheyAre() throws IOException {
    assertThat(read("piles,a,b\n1,,\"\"\n2,\"x\"\"y\"\"\",5\"\" \\\n3,\"p\r\nq\", é \n4\n5,a\rb\n"))
        .containsExactly(
            "piles|a|b",
            "2: 1|null|",
            "3: 2|x\"y\"|5\"\" \\",
            "4: 3|p\r\nq| é ",
            "6: 4|null|null",
            "7: 5|a\rb|null");
  }

  @Test
  void aBrokenRowCostsOnlyItself() throws IOException {
    List<String> table =
        read(
            """
            variant,piles
            nim,1,2,3
            nim,"1 2
            nim,3
            "subtraction:2,5",4
            "a \\"b\\"",5
            nim,"6
            nim,7
            """);
    assertThat(table).hasSize(8).contains("4: nim|3", "5: subtraction:2,5|4", "8: nim|7");
    assertThat(table.get(1)).startsWith("2! nim,1,2,3 <- ").contains("4 fields", "put quotes");
    assertThat(table.get(2)).startsWith("3! nim,\"1 2 <- ").contains("never closed");
    assertThat(table.get(5)).startsWith("6! ").contains("field 1", "as \"\"");
    assertThat(table.get(6)).startsWith("7! nim,\"6 <- ").contains("never closed");
  }

  @Test
  void namesEveryColumnOnce() throws IOException {
    assertThat(read(",note,piles,Note,note_2,c1\n"))
        .containsExactly("c1_2|note|piles|Note_3|note_2|c1");
    assertRefused(() -> read("piles,PILES\n1,2\n"), "in.csv has two columns named 'PILES'");
  }

  @Test
  void readsMoreColumnsThanSparkDoes() throws IOException {
    String header = numbered("pile", 30_000);
    assertThat(read("A title\n" + header + "\n" + numbered("", 30_000)))
        .containsExactly(header.replace(',', '|'), "3: " + numbered("", 30_000).replace(',', '|'));
    assertRefused(() -> read("piles," + numbered("x", 250_000) + "\n"), "250,000 columns");
  }

  @Test
  void skipsALineThatIsTooLong() throws IOException {
    String longest = "1".repeat(RowParser.MAX_ROW_BYTES - 1);
    List<String> table = read("piles\n7\n" + longest + "1\n\"8\n" + longest + "\n9");
    assertThat(table.stream().map(String::length).skip(4)).containsExactly(3 + longest.length(), 4);
    assertThat(table.get(2)).startsWith("3! 111").contains("32 MiB").hasSizeLessThan(2000);
    assertThat(table.get(3)).startsWith("4! \"8 <- ").contains("never closed");
    assertThat(table.get(5)).isEqualTo("6: 9");
  }

  @Test
  void withNoHeaderColumnsAreNumbered() throws IOException {
    assertThat(read("nim;1,2\nnim;3\n", noHeader(null, "c2")))
        .containsExactly("c1|c2", "1: nim|1,2", "2: nim|3");
    assertThat(read("1,2\n3,4,5\n6,7\n", noHeader(null, "c1", "c2", "c3")))
        .containsExactly("c1|c2|c3", "1: 1|2|null", "2: 3|4|5", "3: 6|7|null");
    assertThat(read("1,2\n3,4,5\n6,7\n", noHeader(null, "c1", "c2")).get(2)).startsWith("2! ");
    assertThat(read("1,2,3\n4,5\n", noHeader("tab", "c1")))
        .containsExactly("c1", "1: 1,2,3", "2: 4,5");
    assertRefused(() -> read("1,2,3\n4,5\n", noHeader(null, "c1")), "quote each list");
    assertRefused(() -> read("1,2;3\n", noHeader(null, "c1")), "give --delimiter");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-16", "x-UTF-16LE-BOM", "X-UTF-32LE-BOM"})
  void findsWideEncodings(String encoding) throws IOException {
    byte[] text = "variant\tpiles\r\n尼姆😀\t3 5\r\n".getBytes(Charset.forName(encoding));
    assertThat(read(text, DEFAULTS)).containsExactly("variant|piles", "2: 尼姆😀|3 5");
    assertThat(read(gzip(text), DEFAULTS)).containsExactly("variant|piles", "2: 尼姆😀|3 5");
  }

  @Test
  void neverGuessesALegacyEncoding() throws IOException {
    byte[] western = "variant,piles\nmisère,1\nnim,2\n".getBytes(ISO_8859_1);
    assertThat(read(western, DEFAULTS).get(1)).startsWith("2! mis").contains("--encoding");
    assertThat(read(western, DEFAULTS).get(2)).isEqualTo("3: nim|2");
    assertThat(read(western, options(null, null, "latin-1")).get(1)).isEqualTo("2: misère|1");
    assertThat(read(western, options(null, null, "ascii")).get(1)).contains("not US-ASCII");
    byte[] chinese = "piles,备注\n1,必败\n".getBytes(Charset.forName("GBK"));
    assertRefused(() -> read(chinese, DEFAULTS), "--encoding");
    assertThat(read(chinese, options(null, null, "gbk"))).containsExactly("piles|备注", "2: 1|必败");
    assertThat(read("\ufeffpiles,é\n".getBytes(UTF_16LE), options(null, null, "gbk")))
        .containsExactly("piles|é");
    assertRefused(() -> options(null, null, "klingon"), "--encoding is 'klingon'");
  }

  @Test
  void readsAllOfAGzipFileOrSaysThatItIsCutOff() throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    members.writeBytes(gzip("piles\n1\n".getBytes(UTF_8)));
    members.writeBytes(gzip("2\n".getBytes(UTF_8)));
    assertThat(read(members.toByteArray(), DEFAULTS)).containsExactly("piles", "2: 1", "3: 2");
    byte[] large = gzip(("piles\n" + numbered("", 50_000).replace(',', '\n')).getBytes(UTF_8));
    for (int length : new int[] {5, 100, large.length - 1000, large.length - 1}) {
      assertRefused(
          () -> read(Arrays.copyOf(large, length), DEFAULTS), "in.csv cannot be unpacked");
    }
  }

  @Test
  void refusesOtherKindsOfFileByName() throws IOException {
    ByteArrayOutputStream workbook = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(workbook)) {
      zip.putNextEntry(new ZipEntry("[Content_Types].xml"));
    }
    assertRefused(() -> read(workbook.toByteArray(), DEFAULTS), ".xlsx workbook; save the sheet");
    assertRefused(() -> read("BZh91AY&SY"), "bzip2");
  }

  @Test
  void anEmptyFileHasNoSplit() throws IOException {
    for (String text : List.of("", "\ufeff", "\r\n\r\n", ",,\n", "sep=;\n")) {
      assertThat(read(text)).isEmpty();
    }
    assertThat(read(gzip(new byte[0]), DEFAULTS)).isEmpty();
  }

  private List<String> read(String text) throws IOException {
    return read(text, DEFAULTS);
  }

  private List<String> read(String text, TextOptions options) throws IOException {
    return read(text.getBytes(UTF_8), options);
  }

  private List<String> read(byte[] bytes, TextOptions options) throws IOException {
    return Reading.table(Reading.write(folder.resolve("in.csv"), bytes), options);
  }

  private static String numbered(String prefix, int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(number -> prefix + number)
        .collect(Collectors.joining(","));
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  private static void assertRefused(ThrowingCallable call, String message) {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(call)
        .satisfies(
            refused -> assertThat(refused.message().in(OptionNames.INSTANCE)).contains(message));
  }
}
