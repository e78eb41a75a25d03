package dev.nimsum.write;

import dev.nimsum.read.Selection;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * Makes the {@code key} by which a reject is known again after its row has been edited. Its place
 * would not do, since each day may have the same file names, or the same rows of a table.
 *
 * <p>A key is hexadecimal hashes: of the reject, of the run's variant, of its selection and, where
 * several results may share a place for rejects, of the result.
 */
public record RejectKeys(String batch, String variant, String selection, String owner)
    implements Serializable {
  /** In place of the hash of a variant that the rows themselves name. */
  public static final String NO_VARIANT = "0000";

  private static final Pattern KEY =
      Pattern.compile("(\\p{XDigit}{16})(\\p{XDigit}{4})(\\p{XDigit}{4})(\\p{XDigit}{8}|)");

  /** The parts of a key. */
  public record Key(long id, String variant, String selection, String owner) {
    /** Null if the text is none, as in a reject of an earlier release. */
    public static @Nullable Key parse(String text) {
      Matcher parts = KEY.matcher(text);
      return parts.matches()
          ? new Key(
              Long.parseUnsignedLong(parts.group(1), 16),
              parts.group(2),
              parts.group(3),
              parts.group(4))
          : null;
    }
  }

  /** The {@code result} is null if the rejects lie inside it. */
  public static RejectKeys of(
      @Nullable String batchId,
      @Nullable String variant,
      Selection where,
      @Nullable String result) {
    return new RejectKeys(
        Objects.requireNonNullElse(batchId, ""),
        ofVariant(variant),
        hex(new TreeMap<>(where.values()).toString(), 4),
        result == null ? "" : hex(result, 8));
  }

  public static String ofVariant(@Nullable String variant) {
    return variant == null ? NO_VARIANT : hex(variant, 4);
  }

  public static long hash(String text) {
    return MurmurHash3.hash128x64(text.getBytes(StandardCharsets.UTF_8))[0];
  }

  String keyOf(RejectFile.Row row) {
    return hex(String.join("\n", batch, variant, row.source(), row.position(), row.json()), 16)
        + variant
        + selection
        + owner;
  }

  private static String hex(String text, int digits) {
    return HexFormat.of().withUpperCase().toHexDigits(hash(text), digits);
  }
}
