package dev.nimsum.read;

import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One of a judge's tests, and the file of its answers if it has one. */
public record TestFile(Path input, @Nullable Path answer) implements Serializable {}
