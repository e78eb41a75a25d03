package dev.nimsum.judge.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class PlainCommandTest {
  private static final File BIN = new File("/bin");

  @Test
  void splitsABinarysPlainWords() {
    assertThat(PlainCommand.words("'./cat'  -n 'a $b' ''", BIN))
        .containsExactly("./cat", "-n", "a $b", "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "cat",
        "./missing",
        "A=b ./cat",
        "./cat $A",
        "./cat *",
        "./cat ~",
        "./cat a'b'",
        "./cat 'a''b'",
        "./cat <a",
        "./cat; ./cat",
        "./cat\n./cat"
      })
  void leavesAllElseToTheShell(String command) {
    assertThat(PlainCommand.words(command, BIN)).containsExactly("/bin/sh", "-c", command);
  }

  @Test
  void leavesAScriptToTheShell() {
    assertThat(PlainCommand.words("jobs/nimsum", new File("."))).startsWith("/bin/sh");
  }
}
