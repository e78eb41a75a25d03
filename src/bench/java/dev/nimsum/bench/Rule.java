package dev.nimsum.bench;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;

/** A game in a workload, with the Grundy value of the column {@code piles} in both SQL dialects. */
record Rule(String variant, long largestPile, String duckDb, String spark) {
  private static final long BILLION = 1_000_000_000;

  static Rule nim() {
    return new Rule("nim", BILLION, "list_bit_xor(piles)", sparkXor("piles", "p"));
  }

  static Rule staircase() {
    return new Rule(
        "staircase",
        BILLION,
        "list_bit_xor(piles[1:-1:2])",
        sparkXor("filter(piles, (p, step) -> step % 2 = 0)", "p"));
  }

  /** The values of {2, 5} repeat every 7 piles, and a shift is quicker than a look-up in a list. */
  static Rule twoOrFive() {
    int[] period = PlainMex.subtraction(new int[] {2, 5}, 6);
    long packed = 0;
    for (int pile = 0; pile < period.length; pile++) {
      packed |= (long) period[pile] << (2 * pile);
    }
    return new Rule(
        "subtraction:2,5",
        10_000,
        duckDbXor("(%d >> (2 * (p %% 7))) & 3".formatted(packed)),
        sparkXor("piles", "(shiftright(%dL, int(2 * (p %% 7))) & 3)".formatted(packed)));
  }

  /** SQL cannot compute a table, so it is handed one for free; nimsum builds its own in the job. */
  static Rule tabled(String variant) {
    int largestPile = 20_000;
    String values =
        Arrays.stream(PlainMex.table(variant, largestPile))
            .mapToObj(String::valueOf)
            .collect(joining(","));
    return new Rule(
        variant,
        largestPile,
        duckDbXor("('[%s]'::BIGINT[])[p + 1]".formatted(values)),
        sparkXor("piles", "cast(split('%s', ',') AS array<bigint>)[int(p)]".formatted(values)));
  }

  Rule upTo(long pile) {
    return new Rule(variant, pile, duckDb, spark);
  }

  String name() {
    return variant.split(":", -1)[0];
  }

  String paramsLiteral() {
    int colon = variant.indexOf(':');
    return colon < 0 ? "CAST(NULL AS STRING)" : "'" + variant.substring(colon + 1) + "'";
  }

  private static String duckDbXor(String value) {
    return "list_bit_xor(list_transform(piles, lambda p: %s))".formatted(value);
  }

  private static String sparkXor(String piles, String value) {
    return "aggregate(%s, 0L, (total, p) -> total ^ %s)".formatted(piles, value);
  }
}
