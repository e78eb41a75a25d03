package dev.nimsum.commit.direct;

import dev.nimsum.read.table.NeedsSql;
import dev.nimsum.read.table.ScalaCalls;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.sql.SparkSession;

/**
 * Settings that Spark's writers follow. The methods throw {@link NeedsSql} where nimsum's do not.
 */
public final class SessionSettings {
  private SessionSettings() {}

  /** A setting that is off asks for nothing. */
  public static void checkNone(SparkSession session, Pattern keys) {
    Map<String, String> all = ScalaCalls.javaMap(session.sessionState().conf().getAllConfs());
    for (var setting : all.entrySet()) {
      NeedsSql.when(
          keys.matcher(setting.getKey()).matches()
              && !setting.getValue().matches("(?i)false|none|0"),
          "%s is set",
          setting.getKey());
    }
  }

  /** These are for parquet-java's writer, and one of them may encrypt the files. */
  public static void checkNoneForParquet(SparkSession session) {
    checkNone(session, Pattern.compile("parquet\\..*"));
    for (String key :
        session.sparkContext().hadoopConfiguration().getPropsWithPrefix("parquet.").keySet()) {
      throw new NeedsSql("parquet.%s is set", key);
    }
  }

  public static CompressionCodecName codec(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "none", "uncompressed" -> CompressionCodecName.UNCOMPRESSED;
      case "snappy" -> CompressionCodecName.SNAPPY;
      case "gzip" -> CompressionCodecName.GZIP;
      case "zstd" -> CompressionCodecName.ZSTD;
      default -> throw new NeedsSql("the output table is compressed with %s", name);
    };
  }
}
