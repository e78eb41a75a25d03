package dev.nimsum.commit.direct;

import org.jspecify.annotations.Nullable;

/**
 * One entry of a table's log.
 *
 * @param run the tag of the run that made it, if one did
 * @param restores the version to which it takes the table back, if it does
 */
public record LogEntry(String version, @Nullable String run, @Nullable String restores) {}
