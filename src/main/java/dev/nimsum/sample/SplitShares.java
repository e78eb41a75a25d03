package dev.nimsum.sample;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Named shares of a data set. A position's share follows from its fingerprint and not from the
 * seed, so equivalent positions stay together even across data sets.
 */
public record SplitShares(List<String> names, List<Double> upperEnds) implements Serializable {

  /** The usual names for a validation set, in the order in which they follow training. */
  private static final List<String> VALIDATION =
      List.of("dev", "val", "valid", "validation", "eval", "evaluation");

  /** The order in which shares are laid out. Data sets depend on it, so it never changes. */
  private static final Comparator<String> ORDER =
      Comparator.comparingInt(SplitShares::rank).thenComparing(Comparator.naturalOrder());

  /** Reads text such as {@code train=0.8,test=0.2}, in which the order means nothing. */
  public static SplitShares parse(String text) {
    Map<String, Double> shares = new TreeMap<>(ORDER);
    for (String part : text.split(",", -1)) {
      String[] halves = part.split("=", -1);
      String name = halves[0].strip();
      boolean valid = halves.length == 2 && halves[1].strip().matches("\\d*\\.?\\d+");
      if (!valid || name.isEmpty() || shares.put(name, Double.valueOf(halves[1])) != null) {
        throw refusal(text, "different names with shares, such as train=0.8,test=0.2");
      }
    }
    List<Double> upperEnds = new ArrayList<>();
    double total = 0;
    for (double share : shares.values()) {
      total += share;
      upperEnds.add(total);
    }
    if (Math.abs(total - 1) > 1e-6) {
      throw refusal(text, "shares that add up to 1");
    }
    return new SplitShares(List.copyOf(shares.keySet()), upperEnds);
  }

  /** Training, validation, any other name, and last the test set. */
  private static int rank(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.startsWith("train")) {
      return -1;
    }
    if (VALIDATION.contains(lower)) {
      return VALIDATION.indexOf(lower);
    }
    return VALIDATION.size() + (lower.startsWith("test") ? 1 : 0);
  }

  private static UsageException refusal(String text, String expected) {
    return Refusal.BAD_SETTING.because(
        "%s is %s; expected %s", Setting.SPLIT, Rejection.quote(text), expected);
  }

  public String of(long fingerprint) {
    double point = (fingerprint >>> 11) * 0x1p-53;
    int index = 0;
    while (index < names.size() - 1 && point >= upperEnds.get(index)) {
      index++;
    }
    return names.get(index);
  }
}
