package dev.nimsum.read.table;

/** Says, as a clause, why only Spark SQL reads a table exactly. */
final class NeedsSqlReader extends RuntimeException {
  NeedsSqlReader(String why) {
    super(why, null, false, false);
  }

  static void unless(boolean isReadable, String why) {
    if (!isReadable) {
      throw new NeedsSqlReader(why);
    }
  }
}
