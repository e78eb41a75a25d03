package dev.nimsum.judge.submission;

import dev.nimsum.judge.Ruling;
import java.io.Serializable;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The source of a solver: one file, or all those of a folder.
 *
 * @param name its path below the folder of submissions
 * @param expected null if anything may happen to it
 * @param folder where the files were found, as the user would write it
 * @param files by their paths below that folder
 */
public record Submission(
    String name, @Nullable Ruling expected, String folder, SortedMap<String, byte[]> files)
    implements Serializable {}
