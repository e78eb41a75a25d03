package dev.nimsum.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
  private static final Path LAUNCHER = Path.of("jobs/nimsum").toAbsolutePath();

  private record Result(int exitCode, String out, String err) {}

  private Path folder;

  @BeforeEach
  void makeFolder(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.resolve("with space"));
    Files.writeString(folder.resolve("my input.csv"), "variant,piles\nnim,1 2\n");
  }

  @Test
  void labelsQuietlyThroughLinksFromAnotherFolder() throws Exception {
    Files.createSymbolicLink(folder.resolve("absolute"), LAUNCHER);
    Path link = Files.createSymbolicLink(folder.resolve("relative"), Path.of("absolute"));
    Result result = run(Map.of(), link, "label", "--input", "my input.csv", "--output", "-");
    assertThat(result.out().lines())
        .containsExactly("variant,params,piles,winner,grundy", "nim,,1 2,first,3");
    assertThat(result.err()).doesNotContain("INFO", "WARN", "log4j");
    assertThat(result.exitCode()).isZero();
  }

  @Test
  void handsOptionsToSparkSubmit() throws Exception {
    Result result =
        run(
            Map.of(),
            LAUNCHER,
            "--name",
            "two words",
            "--",
            "label",
            "--verbose",
            "--input=my input.csv",
            "--output=out");
    assertThat(result.err()).contains("Submitted application: two words");
    assertThat(result.exitCode()).isZero();
  }

  /** A JVM prints its own warnings on stdout, as it does this log. */
  @Test
  void submitsThoughTheJvmPrintsFirst() throws Exception {
    Map<String, String> talkative = Map.of("JAVA_TOOL_OPTIONS", "-Xlog:gc+init");
    Result result =
        run(talkative, LAUNCHER, "--name=x", "--", "label", "--input=my input.csv", "--output=-");
    assertThat(result.out().lines())
        .as(result.err())
        .containsExactly("variant,params,piles,winner,grundy", "nim,,1 2,first,3");
  }

  @Test
  void aFolderWhoseAclCannotBeCopiedIsClosedToOthers() throws Exception {
    String[] job = {"label", "--input=my input.csv", "--output=out", "--overwrite"};
    assertThat(run(Map.of(), LAUNCHER, job).exitCode()).isZero();
    String prepare = "setfacl -m user:4002:- out && mkdir bin && ln -s /bin/false bin/tar";
    assumeTrue(run(Map.of(), Path.of("sh"), "-c", prepare).exitCode() == 0, "needs setfacl");
    String path = folder.resolve("bin") + ":" + System.getenv("PATH");
    assertThat(run(Map.of("PATH", path), LAUNCHER, job).exitCode()).isZero();
    assertThat(Files.getPosixFilePermissions(folder.resolve("out")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void onlyJobsNeedSpark() throws Exception {
    Map<String, String> noSpark = Map.of("SPARK_HOME", folder.toString());
    assertThat(run(noSpark, LAUNCHER, "--version").out()).matches("nimsum \\d+\\.\\d+\\.\\d+\n");
    assertThat(run(noSpark, LAUNCHER, "label", "--help").out()).contains("--input");
    assertThat(run(noSpark, LAUNCHER, "solve", "nim", "1", "1").out()).contains("second");

    Result job = run(noSpark, LAUNCHER, "label", "--input", "my input.csv", "--output", "out");
    assertThat(job.err()).contains("SPARK_HOME", "no bin/spark-submit");
    assertThat(job.exitCode()).isEqualTo(4);
  }

  @Test
  void neverRunsAStaleJarWhenTheBuildFails() throws Exception {
    for (String part :
        List.of("jobs", "src/main/java", "src/main/resources", "target/spark/jars")) {
      Files.createDirectories(folder.resolve(part));
    }
    Path launcher =
        Files.copy(LAUNCHER, folder.resolve("jobs/nimsum"), StandardCopyOption.COPY_ATTRIBUTES);
    Files.copy(LAUNCHER.resolveSibling("jvm.options"), folder.resolve("jobs/jvm.options"));
    Files.writeString(folder.resolve("pom.xml"), "not XML");
    Path jar = Files.copy(Path.of("target/nimsum.jar"), folder.resolve("target/nimsum.jar"));
    assertThat(run(Map.of(), launcher, "variants").exitCode()).isZero();

    Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
    Result result = run(Map.of(), launcher, "variants");
    assertThat(result.err()).contains("the build failed");
    assertThat(result.out()).isEmpty();
    assertThat(result.exitCode()).isEqualTo(4);
  }

  @Test
  void bashCompletesAnOption() throws Exception {
    String session =
        """
        source <("$0" completion)
        COMP_WORDS=(nimsum label --overw) COMP_CWORD=2 COMP_LINE='nimsum label --overw'
        _complete_nimsum && echo "${COMPREPLY[@]}"
        """;
    Result result = run(Map.of(), Path.of("bash"), "-c", session, LAUNCHER.toString());
    assertThat(result.out()).isEqualTo("--overwrite\n");
  }

  private Result run(Map<String, String> environment, Path program, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(List.of(arguments));
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    int exitCode =
        builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start().waitFor();
    return new Result(exitCode, Files.readString(out), Files.readString(err));
  }
}
