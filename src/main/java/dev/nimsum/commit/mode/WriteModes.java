package dev.nimsum.commit.mode;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The modes that there are. */
public final class WriteModes {
  public static final WriteMode ERROR = new Create();
  public static final WriteMode OVERWRITE = new Overwrite();
  public static final WriteMode APPEND = new Append(null);

  private static final List<WriteMode> ALL =
      List.of(ERROR, OVERWRITE, APPEND, new Replace(), new OverwritePartitions());

  private WriteModes() {}

  public static List<String> names() {
    return ALL.stream().map(WriteMode::toString).toList();
  }

  public static WriteMode named(String name, @Nullable String batchId) {
    List<String> names = names();
    int place = names.indexOf(name.toLowerCase(Locale.ROOT).replace('_', '-'));
    if (place < 0) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s; expected one of %s",
          Setting.MODE, Rejection.quote(name), String.join(", ", names));
    }
    return ALL.get(place).withBatchId(batchId);
  }
}
