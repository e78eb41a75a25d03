package dev.nimsum.commit;

import dev.nimsum.commit.history.Recipe;
import dev.nimsum.commit.mode.WriteMode;
import dev.nimsum.write.FormatOptions;
import java.util.List;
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
    @Nullable Recipe recipe) {}
