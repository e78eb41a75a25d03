package dev.nimsum.commit;

import dev.nimsum.write.FormatOptions;

/**
 * What the user asked of a job's output, apart from where it goes.
 *
 * @param partitioned whether rows are split by variant, where the target can do that
 */
public record WriteOptions(
    WriteMode mode, boolean partitioned, FormatOptions format, RejectPolicy rejects) {}
