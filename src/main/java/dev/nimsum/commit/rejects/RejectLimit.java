package dev.nimsum.commit.rejects;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.write.RowCounts;
import java.math.BigDecimal;

/** How many rejects a run may have and still succeed: a number, or a share of the rows it read. */
public record RejectLimit(BigDecimal most, boolean isPercent) {
  public static final RejectLimit NONE = new RejectLimit(BigDecimal.ZERO, false);
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

  /** Reads {@code 20} or {@code 0.5%}. */
  public static RejectLimit parse(String text) {
    String bare = text.strip();
    boolean isPercent = bare.matches("(\\d{1,3}(\\.\\d{0,30})?|\\.\\d{1,30}) ?%");
    if (isPercent || bare.matches("\\+?\\d{1,19}")) {
      RejectLimit limit = new RejectLimit(new BigDecimal(bare.replace("%", "").strip()), isPercent);
      if (!isPercent || limit.most.compareTo(HUNDRED) <= 0) {
        return limit;
      }
    }
    throw Refusal.BAD_SETTING.because(
        "%s is %s; it must be 0 or more, or a share from 0%% to 100%%", Setting.MAX_REJECTS, text);
  }

  public boolean isPassedBy(RowCounts counts) {
    BigDecimal allowed =
        isPercent ? most.multiply(BigDecimal.valueOf(counts.read())).movePointLeft(2) : most;
    return BigDecimal.valueOf(counts.rejects().total()).compareTo(allowed) > 0;
  }

  boolean allowsAll() {
    return isPercent && most.compareTo(HUNDRED) == 0;
  }
}
