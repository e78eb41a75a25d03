package dev.nimsum.job.verify;

import dev.nimsum.batch.Origin;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.judge.Constraints;
import dev.nimsum.judge.Reach;
import dev.nimsum.judge.Validator;
import dev.nimsum.monitor.TaskMeter;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.InputText;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.SuppliedTest;
import dev.nimsum.protocol.json.JsonLines;
import dev.nimsum.read.Source;
import dev.nimsum.read.TestFile;
import dev.nimsum.read.files.JudgeFiles;
import dev.nimsum.sample.Param;
import dev.nimsum.storage.Credentials;
import dev.nimsum.storage.HadoopSettings;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.ParallelIo;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The files of the input that are a judge's tests, each of which counts as a whole. */
public final class SuppliedTests implements Serializable {
  /** By the source that their batches name. */
  private final Map<String, TestFile> files = new HashMap<>();

  private final Protocol protocol;
  private final boolean readsAnswers;
  private final Constraints constraints;
  private final HadoopSettings hadoop;

  /** With no {@code judge}, the input has none. */
  public SuppliedTests(
      Source input, @Nullable JudgeFiles judge, Constraints constraints, Configuration hadoop)
      throws IOException {
    this.protocol = judge == null ? JsonLines.USUAL : judge.protocol();
    readsAnswers = judge != null && judge.answers() != JudgeFiles.Answers.NONE;
    this.constraints = constraints;
    this.hadoop = new HadoopSettings(hadoop);
    for (TestFile test : judge == null ? List.<TestFile>of() : input.tests()) {
      files.put(Origin.consecutive(test.input().toString(), Origin.Unit.LINE, 1).source(), test);
    }
    for (Param param : constraints.params()) {
      if (!files.isEmpty() && Constraints.column(param, protocol.capacity()).isEmpty()) {
        throw Refusal.BAD_SETTING.because(
            "%s %s cannot be checked in the tests, since %s has no column %s; add it there, or drop the range",
            Setting.PARAM, param, protocol.name().describe(), param.name());
      }
    }
  }

  /** A run of a solver is judged by its rows, so a test that has none would pass unseen. */
  public void requireCases() throws IOException {
    ParallelIo.map(
        files.keySet().stream().sorted().toList(),
        source -> {
          try (InputStream test = open(source)) {
            if (!cases(source, test).next()) {
              throw Refusal.BAD_INPUT.because(
                  "%s has no case, so no solver can be checked on it. Remove it, or add %s",
                  name(source), Setting.ALLOW_EMPTY);
            }
          }
          return source;
        });
  }

  /** Whether the batches of this source come from a test. */
  public boolean has(String source) {
    return files.containsKey(source);
  }

  /** Whether the batches of this source bring the answers of a test. */
  public boolean hasAnswers(String source) {
    TestFile test = files.get(source);
    return readsAnswers && test != null && test.answer() != null;
  }

  /**
   * Why that test is invalid; null if the source is no test, or a valid one, which then counts in
   * the {@code reach}.
   */
  public @Nullable Message breachIn(String source, Reach reach) throws IOException {
    if (constraints.isEmpty() || !files.containsKey(source)) {
      return null;
    }
    try (InputStream test = open(source)) {
      return new Validator(constraints, protocol.capacity()).breachIn(cases(source, test), reach);
    }
  }

  public SuppliedTest read(String source) throws IOException {
    try (InputStream test = open(source)) {
      return SuppliedTest.read(protocol, name(source), test.readAllBytes());
    }
  }

  /** The text of a test that {@link #hasAnswers}. */
  public String readAnswers(String source) throws IOException {
    TestFile test = Objects.requireNonNull(files.get(source));
    try (InputStream answers = open(Objects.requireNonNull(test.answer()))) {
      return new String(answers.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private CaseReader cases(String source, InputStream test) throws IOException {
    return protocol.read(InputText.ofFile(name(source), test));
  }

  private String name(String source) {
    return Credentials.outOfPath(
        Locations.display(Objects.requireNonNull(files.get(source)).input()));
  }

  private InputStream open(String source) throws IOException {
    return open(Objects.requireNonNull(files.get(source)).input());
  }

  private InputStream open(Path file) throws IOException {
    return TaskMeter.counting(file.getFileSystem(hadoop.get()).open(file));
  }
}
