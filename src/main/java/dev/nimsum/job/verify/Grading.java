package dev.nimsum.job.verify;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code verify} is to report beside the failures.
 *
 * @param groupBy the columns by which to show the accuracy too, as {@link GroupBy#in} takes them
 * @param allRows whether to write every row with its verdict
 * @param baseline the output of an earlier run, or null
 * @param maxSlowdown the multiple of its CPU time there that a solver may need, or null
 */
public record Grading(
    List<String> groupBy, boolean allRows, @Nullable String baseline, @Nullable Double maxSlowdown)
    implements Serializable {}
