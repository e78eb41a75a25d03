package dev.nimsum.generate;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Named shares of a data set. A position's share follows from its fingerprint and not from the
 * seed, so equivalent positions stay together even across data sets.
 */
public record Splits(List<String> names, List<Double> upperEnds) implements Serializable {

  /** Reads text such as {@code train=0.8,test=0.2}. */
  public static Splits parse(String text) {
    List<String> names = new ArrayList<>();
    List<Double> upperEnds = new ArrayList<>();
    double total = 0;
    for (String part : text.split(",", -1)) {
      String[] halves = part.split("=", -1);
      String name = halves[0].strip();
      boolean valid = halves.length == 2 && halves[1].strip().matches("\\d*\\.?\\d+");
      if (!valid || name.isEmpty() || names.contains(name)) {
        throw refusal(text, "different names with shares, such as train=0.8,test=0.2");
      }
      total += Double.parseDouble(halves[1]);
      names.add(name);
      upperEnds.add(total);
    }
    if (Math.abs(total - 1) > 1e-6) {
      throw refusal(text, "shares that add up to 1");
    }
    return new Splits(names, upperEnds);
  }

  private static UsageException refusal(String text, String expected) {
    return new UsageException("--split is " + Rejection.quote(text) + "; expected " + expected);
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
