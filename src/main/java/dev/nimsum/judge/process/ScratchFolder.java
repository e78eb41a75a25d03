package dev.nimsum.judge.process;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary folder, which closing removes with all that is in it. */
public record ScratchFolder(Path path) implements Closeable {
  public static ScratchFolder create() throws IOException {
    return new ScratchFolder(Files.createTempDirectory("nimsum-submission-"));
  }

  @Override
  public void close() {
    try (Stream<Path> all = Files.walk(path)) {
      all.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException lockedOut) {
      // What a submission has made unreadable stays, and is no reason to lose the job.
    }
  }
}
