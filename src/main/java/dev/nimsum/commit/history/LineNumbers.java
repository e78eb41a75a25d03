package dev.nimsum.commit.history;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;
import org.roaringbitmap.longlong.LongIterator;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Some lines or rows of each of some sources. They are stored as ranges, such as {@code 3,7-9}. */
public final class LineNumbers {
  private final Map<String, Roaring64NavigableMap> bySource = new TreeMap<>();

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static LineNumbers fromJson(Map<String, String> stored) {
    LineNumbers all = new LineNumbers();
    stored.forEach(
        (source, ranges) -> {
          for (String range : StringUtils.split(ranges, ',')) {
            String[] ends = StringUtils.split(range, '-');
            LongStream.rangeClosed(Long.parseLong(ends[0]), Long.parseLong(ends[ends.length - 1]))
                .forEach(line -> all.add(source, line));
          }
        });
    return all;
  }

  @JsonValue
  Map<String, String> toJson() {
    Map<String, String> stored = new TreeMap<>();
    bySource.forEach((source, lines) -> stored.put(source, ranges(lines)));
    stored.values().removeIf(String::isEmpty);
    return stored;
  }

  public boolean hasNone() {
    return bySource.isEmpty();
  }

  public boolean has(String source, long line) {
    Roaring64NavigableMap lines = bySource.get(source);
    return lines != null && lines.contains(line);
  }

  public void add(String source, long line) {
    bySource.computeIfAbsent(source, first -> new Roaring64NavigableMap()).addLong(line);
  }

  public void remove(String source, long line) {
    Roaring64NavigableMap lines = bySource.get(source);
    if (lines != null) {
      lines.removeLong(line);
    }
  }

  private static String ranges(Roaring64NavigableMap lines) {
    StringJoiner ranges = new StringJoiner(",");
    long first = 0;
    for (LongIterator each = lines.getLongIterator(); each.hasNext(); ) {
      long line = each.next();
      first = lines.contains(line - 1) ? first : line;
      if (!lines.contains(line + 1)) {
        ranges.add(first == line ? Long.toString(line) : first + "-" + line);
      }
    }
    return ranges.toString();
  }
}
