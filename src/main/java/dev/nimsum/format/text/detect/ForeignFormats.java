package dev.nimsum.format.text.detect;

import dev.nimsum.error.Message;
import dev.nimsum.error.Setting;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Files that are given as input but are not text, and what to do with each. */
final class ForeignFormats {
  private static final String SAVE = "; save the sheet as CSV (\"CSV UTF-8\" in Excel)";
  private static final String UNPACK = "; unpack it, or compress it with gzip";
  private static final String CONVERT = "; convert it to Parquet, CSV or JSON Lines";

  private record Format(Pattern signature, Message advice) {
    Format(String signature, String advice) {
      this(signature, Message.of("%s", advice));
    }

    Format(String signature, Message advice) {
      this(Pattern.compile(signature, Pattern.DOTALL), advice);
    }
  }

  private static final List<Format> FORMATS =
      List.of(
          new Format("PK\3\4.*(Content_Types|xl/|_rels/|docProps/)", "an .xlsx workbook" + SAVE),
          new Format("PK\3\4.*opendocument", "an OpenDocument spreadsheet" + SAVE),
          new Format("PK\3\4", "a zip archive" + UNPACK),
          new Format("\320\317\021\340", "an .xls or encrypted Excel workbook" + SAVE),
          new Format("BZh\\d1AY", "compressed with bzip2" + UNPACK),
          new Format("\\(\265/\375", "compressed with zstd" + UNPACK),
          new Format("\3757zXZ", "compressed with xz" + UNPACK),
          new Format("\037\213", "compressed with gzip twice; unpack it once"),
          new Format(".{257}ustar\\x00", "a tar archive; unpack it"),
          new Format(
              "PAR1\025",
              Message.of("Parquet, not text; unpack it, or leave out %s", Setting.INPUT_FORMAT)),
          new Format("ARROW1\\x00", "an Arrow (Feather) file" + CONVERT),
          new Format("\377{4}..\\x00\\x00", "an Arrow IPC stream" + CONVERT),
          new Format("Obj\1", "an Avro file" + CONVERT),
          new Format("\223NUMPY", "a numpy .npy file" + CONVERT),
          new Format("SQLite format 3\\x00", "an SQLite database" + CONVERT));

  private static final Pattern TERM = Pattern.compile("(\\d{1,18})[ \t]+-?\\d+");
  private static final int FEWEST_TERMS = 3;
  private static final int TERMS_READ = 20;

  private ForeignFormats() {}

  /** Whether a text starts as the OEIS lists a sequence: an index and a term on each line. */
  static boolean isBFile(String text) {
    List<Matcher> terms =
        text.lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .limit(TERMS_READ)
            .map(TERM::matcher)
            .toList();
    return terms.size() >= FEWEST_TERMS
        && terms.stream().allMatch(Matcher::matches)
        && IntStream.range(0, terms.size())
                .mapToLong(i -> Long.parseLong(terms.get(i).group(1)) - i)
                .distinct()
                .count()
            == 1;
  }

  /**
   * Takes the first bytes of a file as one character each. Returns what it is, or null if it may be
   * text.
   */
  static @Nullable Message explain(String start, String name) {
    if (start.startsWith("PK\3\4") && name.toLowerCase(Locale.ROOT).endsWith(".xlsx")) {
      return FORMATS.get(0).advice();
    }
    for (Format format : FORMATS) {
      if (format.signature().matcher(start).lookingAt()) {
        return format.advice();
      }
    }
    return null;
  }
}
