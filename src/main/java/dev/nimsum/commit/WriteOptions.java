package dev.nimsum.commit;

import dev.nimsum.write.FormatOptions;
import dev.nimsum.write.WriteMode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a job's output, apart from where it goes.
 *
 * @param partitionBy null if the user has not said
 * @param allowEmpty whether an input with no rows is a success
 */
public record WriteOptions(
    WriteMode mode,
    @Nullable List<String> partitionBy,
    boolean allowEmpty,
    FormatOptions format,
    RejectPolicy rejects) {
  List<String> partitionsOrDefault() {
    return Objects.requireNonNullElse(partitionBy, List.of("variant"));
  }
}
