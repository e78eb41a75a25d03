package dev.nimsum.job.sum;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which rows are one game. In the texts below, a slash ends a line and ' stands for ". */
class SumKeysTest {
  @TempDir Path folder;

  private void text(String name, String rows) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, rows.replace('/', '\n').replace('\'', '"'), ISO_8859_1);
  }

  /** A JSON file with a row for each key, whose piles are 1, 2, 4 and so on. */
  private void jsonKeys(String... keys) throws IOException {
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < keys.length; i++) {
      rows.append("{'key':%s,'piles':%d}/".formatted(keys[i], 1 << i));
    }
    text("in.jsonl", rows.toString());
  }

  private void parquet(String name, String key, int pile) {
    Duck.write(
        folder.resolve(name + ".parquet"), "SELECT %s AS key, %d piles".formatted(key, pile));
  }

  private Cli.Result sum() {
    return Cli.run("label", "--input", folder, "--variant=nim", "--sum-by=key", "--output=-");
  }

  private static void assertGames(Cli.Result result, String... keysAndValues) {
    assertThat(result.lines().stream().skip(1))
        .map(line -> line.replaceAll(",nim,,\\w+,", "=").replace("\"", ""))
        .containsExactly(keysAndValues);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "piles,key,note/3,A,x/'1,2',A,hello, world/5,B,y",
        "piles;key;note/3;A;x/1,2;A;a;b/5;B;y",
        "key,piles/'Lee, A',3/'Lee, A',1,2/B,5",
        "key,piles/'Lee, A',3/Lee, A,1/B,5",
        "key,piles/'say ''A''',3/'say ''A''',1,2/B,5",
        "piles,key/3,A/3,A,oops/5,B",
        "piles,key,note/3,A,x/1,2,3,A,x/5,B,y",
        "piles,key,note/3,A,x/3,A,'open/5,B,y",
        "piles,key,note/3,A,x/3,A,café/5,B,y",
        "{'key':'Jos\\u00e9','piles':3}/{'key':'Jos\\u00e9','piles':[3/{'key':'B','piles':5}",
        "{'key':'A','piles':3}/{'in':{'key':'B'},'key':'A','piles':/{'key':'B','piles':5}",
        "{'key':7,'piles':3}/{'key':7.0,'piles':/{'key':'B','piles':5}"
      })
  void aMalformedRowRejectsTheOneKeyThatItCanHave(String rows) throws IOException {
    text("in.txt", rows);
    Cli.Result result = sum().exits(3);
    assertGames(result, "B=5");
    assertThat(result.err()).contains("rejected 2 rows", "malformed_row", "bad_sum");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "piles,key/3,1/3,2/1,1,2",
        "piles,key/3,A/3,B/'3,A",
        "piles,key/3,A/3,B/3,'A'x",
        "piles,key/3,A/3,B/3,José",
        "{'key':12,'piles':3}/{'key':1,'piles':3}/{'piles':3,'key':1",
        "{'key':'A','piles':3}/{'key':'B','piles':3}/{'in':{'key':'B'},'pi",
        "{'key':'A','piles':3}/{'key':'B','piles':3}/{'key':'A','pi{'key':'B','piles':1}",
        "{'key':'A','piles':3}/{'key':'B','piles':3}/{'key':'A','piles':1}{'piles':"
      })
  void aMalformedRowWhoseKeyIsInDoubtStopsTheJob(String rows) throws IOException {
    text("in.txt", rows);
    Cli.Result result = sum().exits(2);
    assertThat(result.err()).contains("cannot tell the key of a malformed row", "in.txt", "line ");
    assertThat(result.out()).isEmpty();
  }

  @Test
  void aFolderGivesEvenAMalformedRowItsKey() throws IOException {
    text("key=A/in.csv", "piles,note/3,x/'3");
    text("key=B/in.csv", "piles,note/5,x");
    assertGames(sum().exits(3), "B=5");
  }

  @Test
  void nanIsNoKeyAndTheZerosAreOne() throws IOException {
    jsonKeys("NaN", "NaN", "-0.0", "0.0", "1", "1.0");
    Cli.Result result = sum().exits(3);
    assertGames(result, "0.0=12", "1.0=48");
    assertThat(result.err()).contains("rejected 2 rows", "missing_key");
  }

  @ParameterizedTest
  @CsvSource({"FLOAT, FLOAT", "DOUBLE, DOUBLE", "FLOAT, DOUBLE"})
  void soInParquet(String one, String other) {
    parquet("a", "unnest(['NaN', '-0.0', '-1.5']::" + one + "[])", 1);
    parquet("b", "unnest(['NaN', '0.0', '-1.5']::" + other + "[])", 2);
    assertGames(sum().exits(3), "0.0=3", "-1.5=3");
  }

  @Test
  void mixedJsonKeysMayBeMissing() throws IOException {
    jsonKeys("'A'", "''", "NaN", "7", "'A'", "NaN");
    Cli.Result result = sum().exits(3);
    assertGames(result, "A=17", "7=8");
    assertThat(result.err()).contains("rejected 3 rows", "missing_key");
  }

  @Test
  void keysThatOneDoubleWouldHoldStayApart() throws IOException {
    jsonKeys("9007199254740993.0", "9007199254740992.0");
    assertGames(sum().exits(0), "9007199254740993.0=1", "9007199254740992.0=2");
  }

  @Test
  void textIsComparedAsText() throws IOException {
    text("in.csv", "key,piles/7,1/007,2/7.0,4/NaN,8");
    assertGames(sum().exits(0), "7=1", "007=2", "7.0=4", "NaN=8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1 '1'", "1 1.0 'A'", "{'a':1,'b':[2]} {'b':[2.0],'a':1}"})
  void twoSpellingsInMixedJsonAreRefused(String keys) throws IOException {
    jsonKeys(keys.split(" "));
    assertThat(sum().exits(2).err()).contains("may be one key or two");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "7 | '7.0'",
        "true | 'True'",
        "0.1::FLOAT | 0.1::DOUBLE",
        "DATE '2026-01-02' | TIMESTAMP '2026-01-02'",
        "TIMESTAMPTZ '2026-01-02 03:04:05Z' | '2026-01-02 05:04:05+02:00'"
      })
  void twoSpellingsInFilesOfDifferentTypesAreRefused(String one, String other) {
    parquet("a", one, 1);
    parquet("b", other, 2);
    assertThat(sum().exits(2).err()).contains("may be one key or two");
  }
}
