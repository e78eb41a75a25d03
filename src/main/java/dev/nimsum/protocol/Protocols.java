package dev.nimsum.protocol;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.protocol.Item.Block;
import dev.nimsum.protocol.Item.Count;
import dev.nimsum.protocol.Item.Mark;
import dev.nimsum.protocol.Item.Repeat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The layouts that {@code --protocol} can name. */
public final class Protocols {

  public static final InputLayout JSONL =
      new InputLayout(
          "jsonl",
          new Block(
              List.of(
                  new Repeat(
                      new Block(List.of(Mark.JSON_OBJECT), true), new Count(0), 0, List.of())),
              false),
          List.of(),
          List.of(""),
          false);

  /** Each is read only when it is named, since {@code solve} must start quickly. */
  private static final List<Map.Entry<String, String>> TEXTS =
      List.of(
          Map.entry("single", "{n / pile*n}"), Map.entry("single-set", "{k / S*k / n / pile*n}"),
          Map.entry("cases", "t / {n / pile*n}*t"),
              Map.entry("cases-set", "t / {k / S*k / n / pile*n}*t"),
          Map.entry("values", "t / {pile}*t"), Map.entry("lines", "{n pile*n}..."));

  public static final List<String> NAMES =
      Stream.concat(TEXTS.stream().map(Map.Entry::getKey), Stream.of("jsonl")).toList();

  private Protocols() {}

  public static InputLayout named(String name) {
    String wanted = name.strip().replace('_', '-').toLowerCase(Locale.ROOT);
    for (Map.Entry<String, String> protocol : TEXTS) {
      if (protocol.getKey().equals(wanted)) {
        return LayoutParser.parse(wanted, protocol.getValue(), wanted.endsWith("-set"));
      }
    }
    if (wanted.equals("jsonl")) {
      return JSONL;
    }
    throw new UsageException("--protocol " + Rejection.quote(name) + " is none of " + NAMES);
  }
}
