import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.api.BadPositionException;
import dev.nimsum.api.Labeler;
import dev.nimsum.api.Nimsum;
import dev.nimsum.api.Solution;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.security.Permission;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs many commands in one JVM, since starting one takes far longer than a small job. It knows
 * only what users do: the names of the main class and the catalog, and the public API.
 *
 * <p>Each line of input is a file for standard input and then a command's words, with tabs between.
 * The command prints to the files stdout and stderr, and the reply is its exit code.
 */
@SuppressWarnings("removal")
public final class Host {
  private static final class Exit extends SecurityException {}

  private static final AtomicReference<Integer> exitCode = new AtomicReference<>();

  public static void main(String[] none) throws Exception {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    PrintStream replies = System.out;
    System.setSecurityManager(
        new SecurityManager() {
          @Override
          public void checkPermission(Permission anything) {}

          @Override
          public void checkExit(int code) {
            exitCode.compareAndSet(null, code);
            throw new Exit();
          }
        });
    for (String line; (line = requests.readLine()) != null; ) {
      String[] words = line.split("\t", -1);
      exitCode.set(null);
      try (InputStream in = new FileInputStream(words[0]);
          PrintStream out = new PrintStream("stdout", UTF_8);
          PrintStream err = new PrintStream("stderr", UTF_8)) {
        System.setIn(in);
        System.setOut(out);
        System.setErr(err);
        try {
          run(Arrays.copyOfRange(words, 1, words.length));
          exitCode.compareAndSet(null, 0);
        } catch (Exit asked) {
          // Its code is noted.
        } catch (Throwable e) {
          e.printStackTrace();
          exitCode.compareAndSet(null, 1);
        }
      }
      replies.println(exitCode.get());
    }
    System.setSecurityManager(null);
    System.exit(0);
  }

  private static void run(String[] words) throws Exception {
    switch (words.length == 0 ? "" : words[0]) {
      case "SQL" -> print(query(words[1]));
      case "Labeler" -> {
        print(Labeler.label(query(words[1])));
        print(Labeler.labelWithMove(query(words[1])));
        print(Labeler.labelWithAllMoves(query(words[1])));
      }
      case "Nimsum" ->
          solve(words[1], Arrays.stream(words).skip(2).mapToLong(Long::parseLong).toArray());
      default -> dev.nimsum.cli.Main.main(words);
    }
  }

  private static Dataset<Row> query(String sql) {
    return SparkSession.builder()
        .config("spark.sql.catalog.nimsum", "dev.nimsum.sql.NimsumCatalog")
        .config("spark.sql.catalog.nimsum.max-table", 5000)
        .config("spark.sql.catalog.nimsum.max-moves", 3)
        .config("spark.sql.catalog.nimsum.graph.maze", "in/edges.csv")
        .getOrCreate()
        .sql(sql);
  }

  private static void print(Dataset<Row> rows) {
    System.out.println(rows.schema().catalogString());
    rows.toJSON().collectAsList().forEach(System.out::println);
  }

  private static void solve(String variant, long[] piles) throws Exception {
    try (InputStream edges = new FileInputStream("in/edges.csv")) {
      Solution s = new Nimsum().withMaxTable(5000).withGraph("maze", edges).solve(variant, piles);
      System.out.println(
          List.of(s.variant(), s.params(), s.winner(), s.grundy(), s.move(), s.moves(9)));
    } catch (BadPositionException e) {
      System.out.println(e.reason());
    }
  }
}
