package dev.nimsum.commit;

import dev.nimsum.commit.history.Recipe;
import dev.nimsum.commit.mode.WriteMode;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.FormatOptions;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a job's output, apart from where it goes.
 *
 * @param partitionBy null if the user has not said
 * @param allowEmpty whether an input with no rows is a success
 * @param recipe null for a job whose result takes no more rows, and so keeps no history
 */
public record WriteOptions(
    WriteMode mode,
    @Nullable List<String> partitionBy,
    boolean allowEmpty,
    FormatOptions format,
    RejectPolicy rejects,
    @Nullable Recipe recipe) {
  FileFormat.Style styleAt(Place place) {
    FileFormat.Kind asked = format.kind();
    FileFormat.Kind stream = place.stream();
    if (stream == null) {
      return format.resolve(Objects.requireNonNullElse(asked, FileFormat.Kind.PARQUET), false);
    }
    String shown = place.isScratch() ? "standard output" : place.path().toString();
    if (mode.adds() || (partitionBy != null && !partitionBy.isEmpty())) {
      throw Refusal.BAD_SETTING.because(
          "%s is for folders and tables, not for %s. Name a folder, or drop it",
          mode.adds() ? mode.asked() : Setting.PARTITION_BY, shown);
    }
    if (asked != null && asked != stream) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s, but the output %s takes %s. Change one of them",
          Setting.FORMAT, asked.ending(), shown, stream.ending());
    }
    return format.resolve(stream, true);
  }
}
