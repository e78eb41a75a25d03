package dev.nimsum.job.verify.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.job.verify.VerifyFixture;
import dev.nimsum.storage.StoredCommand;
import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No file keeps a word of a solver's command but its program and its files. */
class SecretsTest extends VerifyFixture {
  private static final String SECRETS = "API_KEY=sk-test-1 sh %s --token hunter2 -pswordfish";

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      value = {
        "python3 pom.xml ¦ python3 pom.xml ¦ true",
        "./absent 'pom.xml' ¦ ./absent 'pom.xml' ¦ true",
        "API_KEY=sk-test-1 python3 pom.xml --token abc ¦ python3 pom.xml ¦ false",
        "A='x y' B=x\\ y C=\"x \\\" y\" ./s -kx x src ¦ ./s ¦ false",
        "K=x;./s pom.xml ¦ ./s pom.xml ¦ false",
        "export K=x && env L=y ./s | tee x ¦ export ¦ false",
        "curl -H 'Authorization: Basic x' https://u:x@host/x ¦ curl ¦ false",
        "K=$(printf %s x) ./s pom.xml ¦ pom.xml ¦ false",
        "K=`echo x` ./s ¦ §§ ¦ false",
        "K=${L:-a x} ./s ¦ §§ ¦ false",
        "<<<x ./s ¦ §§ ¦ false",
        "'./s --token x' ¦ §§ ¦ false",
        "./s 'pom.xml x ¦ ./s ¦ false",
        "./s # x ¦ ./s ¦ false"
      })
  void keepsTheProgramAndItsFiles(String command, String text, boolean isWhole) {
    StoredCommand stored = StoredCommand.of(command);
    assertThat(stored.text()).isEqualTo(text);
    assertThat(stored.isWhole()).isEqualTo(isWhole);
  }

  @Test
  void masksWhatASolverRepeatsInWholeOrInPart() {
    assertThat(
            StoredCommand.of("K='p@ss!w0' ./s --token abc -ksk1234567890")
                .mask("p@ss!w0 is no key; got abc and sk123456... in line 1"))
        .isEqualTo("*** is no key; got *** and ***... in line 1");
  }

  private void assertNoFileHasASecret(Path place) throws IOException {
    try (Stream<Path> files = Files.walk(place)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(file).content().doesNotContain("sk-test", "hunter2", "swordfish");
      }
    }
  }

  /** The solver is wrong, or tells its secrets on stderr, on stdout or as an error in JSON. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      value = {
        "single ¦ echo No",
        "single ¦ echo \"bad key $API_KEY; usage: $* ${3#-p}\" >&2; exit 2",
        "single ¦ echo \"$2\"",
        "jsonl ¦ echo \"{\\\"error\\\": \\\"$API_KEY was refused\\\"}\""
      })
  void onlyTheTerminalShowsTheWholeCommand(String protocol, String script) throws Exception {
    Path input = file("in.csv", "variant,piles\nnim,1\n");
    Path solver = file("solver.sh", script);
    String command = SECRETS.formatted(solver);
    String shown =
        verify(input, "--protocol", protocol, "--solver", command, "--all-rows").exits(1).out();
    assertThat(shown).contains("repeat    " + command + " < ");
    assertNoFileHasASecret(out());
    assertThat(summary().get("arguments").toString()).contains("\"sh " + solver + "\"");
    assertThat(out().resolve("report.html")).content().contains("sh " + solver, "$SOLVER");
  }

  @Test
  void theStoredRepeatLineRunsWhatTheVariableHolds() throws Exception {
    Path input = file("in.csv", "variant,piles\nnim,1\n");
    String command =
        SECRETS.formatted(file("solver.sh", "[ $API_KEY$2 = sk-test-1hunter2 ] && echo No"));
    verify(input, "--protocol=single", "--solver", command).exits(1);
    String stored = junit().getElementsByTagName("system-out").item(0).getTextContent();
    ProcessBuilder shell =
        new ProcessBuilder("sh", "-c", stored.substring(stored.indexOf("  repeat ") + 9));
    shell.environment().put("SOLVER", command);
    assertThat(shell.start().getInputStream()).hasContent("No");
  }

  @Test
  void norDoesTheSummaryOfAJobThatIsRefused() throws IOException {
    Path input = file("in.csv", "variant,piles\nnim,1\n");
    String command = SECRETS.formatted("hunter2.sh");
    Path config = file("p.properties", "solver=" + command + "\nverify.solver=" + command);
    Path summary = folder.resolve("summary.json");
    assertThat(
            verify(input, "--protocol=single", "--config", config, "--summary", summary)
                .exits(2)
                .err())
        .contains("cannot start", command);
    assertThat(summary).content().contains("cannot start");
    assertNoFileHasASecret(summary);
    Cli.run("verify", "--solver=" + command, "--mistyped", "--summary", summary).exits(2);
    assertNoFileHasASecret(summary);
  }
}
