package dev.nimsum.testing;

import static org.assertj.core.api.Assertions.fail;

import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Input;
import dev.nimsum.read.files.FileSource;
import dev.nimsum.read.files.InputRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Opens files as a job does. */
public final class Inputs {
  private Inputs() {}

  /** A warning fails the test. */
  public static Input open(Path... files) throws IOException {
    InputRequest request =
        new InputRequest(
            Stream.of(files).map(Path::toString).toList(),
            ExpectedColumns.ofPositions(ColumnChoices.BY_NAME));
    return new FileSource(SharedSpark.context(), request, warning -> fail("%s", warning)).open();
  }
}
