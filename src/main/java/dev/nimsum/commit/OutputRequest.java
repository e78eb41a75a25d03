package dev.nimsum.commit;

import dev.nimsum.format.parquet.encoding.Encodings;
import dev.nimsum.write.FileFormat;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a job's output.
 *
 * @param target a path, {@code -}, or with {@code isTable} the name of a catalog table
 * @param kind null if it is to follow from the target
 * @param compression null for the format's default
 * @param rejects where rejects go, if not beside the result
 */
public record OutputRequest(
    String target,
    boolean isTable,
    FileFormat.@Nullable Kind kind,
    @Nullable String compression,
    Encodings encodings,
    boolean spreadsheet,
    boolean partitioned,
    boolean overwrite,
    @Nullable String rejects,
    long maxRejects,
    boolean failFast) {}
