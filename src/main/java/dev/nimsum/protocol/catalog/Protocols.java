package dev.nimsum.protocol.catalog;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.ProtocolName;
import dev.nimsum.protocol.json.JsonLines;
import dev.nimsum.protocol.layout.LayoutProtocol;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** The protocols that have a name. */
public final class Protocols {
  private record Entry(String name, BiFunction<ProtocolName, AnswerFormat, Protocol> maker) {}

  /** Each is made only when it is named, since {@code solve} must start quickly. */
  private static final List<Entry> ALL =
      List.of(
          layout("single", "{n / pile*n}"),
          layout("single-set", "{k / S*k / n / pile*n}"),
          layout("cases", "t / {n / pile*n}*t"),
          layout("cases-set", "t / {k / S*k / n / pile*n}*t"),
          layout("values", "t / {pile}*t"),
          layout("lines", "{n pile*n}..."),
          new Entry("jsonl", JsonLines::new));

  public static final List<String> NAMES = ALL.stream().map(Entry::name).toList();

  private Protocols() {}

  private static Entry layout(String name, String text) {
    return new Entry(
        name, (named, format) -> LayoutProtocol.of(named, text, name.endsWith("-set"), format));
  }

  public static Protocol named(String name, AnswerFormat format) {
    String wanted = name.strip().replace('_', '-').toLowerCase(Locale.ROOT);
    if (!NAMES.contains(wanted)) {
      throw Refusal.BAD_SETTING.because(
          "%s %s is none of %s", Setting.PROTOCOL, Rejection.quote(name), NAMES);
    }
    return ALL.get(NAMES.indexOf(wanted))
        .maker()
        .apply(new ProtocolName(Setting.PROTOCOL, wanted), format);
  }
}
