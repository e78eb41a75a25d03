package dev.nimsum.cli.repeat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code repeat} line of a real run, pasted into a real shell. */
class RepeatIT {
  @TempDir Path folder;

  private String shell(String command, int exit) throws IOException, InterruptedException {
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", command).directory(folder.toFile());
    String jobs = new File("jobs").getAbsolutePath();
    shell.environment().merge("PATH", jobs, (path, first) -> first + ":" + path);
    shell.environment().put("NIMSUM_CLASS_DATA", "off");
    Process process = shell.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s%n%s", command, output).isEqualTo(exit);
    return output;
  }

  private String repeatLineOf(String command) throws IOException, InterruptedException {
    String start = "  repeat ";
    return shell(command, 1)
        .lines()
        .filter(line -> line.startsWith(start))
        .findFirst()
        .orElseThrow()
        .substring(start.length());
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  @Test
  void solvesAGameFromAJarWithTheSameLimit() throws Exception {
    String game = "jobs/examples/own-game";
    String classes = folder.resolve("classes").toString();
    tool("javac", "-cp", "target/nimsum.jar", "-d", classes, game + "/Halving.java");
    String jar = folder.resolve("Ann's game.jar").toString();
    tool("jar", "-cf", jar, "-C", classes, ".", "-C", game, "META-INF");
    Files.writeString(folder.resolve("in.csv"), "variant,piles,guess\nhalving,3,maybe\n");
    String repeat =
        repeatLineOf(
            "nimsum --jars \"Ann's game.jar\" -- verify --input in.csv --winner-column guess"
                + " --max-table 3000000 --output out");
    assertThat(repeat).contains("--max-table 3000000").doesNotContain("nimsum.jar");
    assertThat(shell(repeat, 0)).contains("winner:");
  }

  @Test
  void runsAShippedSolverWithItsWordsOnAGraph() throws Exception {
    Files.createDirectory(folder.resolve("bin"));
    Files.writeString(folder.resolve("bin/solver.sh"), "echo 'she wins'\n");
    Files.writeString(folder.resolve("my edges.csv"), "1,0\n");
    Files.writeString(folder.resolve("in.csv"), "variant,piles\ngraph:g,0\n");
    String repeat =
        repeatLineOf(
            "nimsum --files bin/solver.sh -- verify --input in.csv --graph 'g=my edges.csv'"
                + " --solver 'sh solver.sh hunter2' --protocol single --words 'she wins,he wins'"
                + " --output 'first run'");
    assertThat(shell(repeat, 1)).contains("wrong answer on graph:g [0]");
    assertThat(folder.resolve("first run/report.html"))
        .content()
        .contains("solver sh solver.sh,", "--solver &quot;$SOLVER&quot; --protocol single")
        .doesNotContain("hunter2");
  }
}
