package dev.nimsum.write;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.format.parquet.Encodings;
import java.util.Locale;
import java.util.Objects;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of the files of an output.
 *
 * @param kind null if it is to follow from the output's name
 * @param compression null for the format's default
 */
public record FormatOptions(
    FileFormat.@Nullable Kind kind,
    @Nullable String compression,
    Encodings encodings,
    boolean spreadsheet) {
  /** Checks these options against the kind of file that the output takes. */
  public FileFormat.Style resolve(FileFormat.Kind chosen, boolean isSingleStream) {
    if (spreadsheet && chosen != FileFormat.Kind.CSV) {
      throw Refusal.BAD_SETTING.because(
          "%s is for CSV. Add %s csv, or drop it", Setting.SPREADSHEET, Setting.FORMAT);
    }
    boolean isText = chosen != FileFormat.Kind.PARQUET;
    CompressionCodecName codec =
        codec(Objects.requireNonNullElse(compression, isText ? "none" : "snappy"));
    if (isText
        && codec != CompressionCodecName.UNCOMPRESSED
        && (codec != CompressionCodecName.GZIP || isSingleStream)) {
      throw Refusal.BAD_SETTING.because(
          "%s %s: text takes none, or gzip when the output is a folder",
          Setting.COMPRESSION, compression);
    }
    return new FileFormat.Style(chosen, codec, encodings, spreadsheet);
  }

  private static CompressionCodecName codec(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "none", "uncompressed" -> CompressionCodecName.UNCOMPRESSED;
      case "snappy" -> CompressionCodecName.SNAPPY;
      case "gzip" -> CompressionCodecName.GZIP;
      case "zstd" -> CompressionCodecName.ZSTD;
      case "lz4", "lz4_raw" -> CompressionCodecName.LZ4_RAW;
      default ->
          throw Refusal.BAD_SETTING.because(
              "%s is %s; expected none, snappy, gzip, zstd or lz4",
              Setting.COMPRESSION, Rejection.quote(name));
    };
  }
}
