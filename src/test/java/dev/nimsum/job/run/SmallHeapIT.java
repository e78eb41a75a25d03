package dev.nimsum.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Duck;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Real processes with a 1 GiB heap, on small files that unpack to far more than that. */
@EnabledIfSystemProperty(named = "memory", matches = "all", disabledReason = "takes minutes")
class SmallHeapIT {
  @TempDir Path folder;

  private void label(Path input, Path output, String engine, String... options) throws Exception {
    List<String> arguments =
        new ArrayList<>(
            List.of("label", "--input=" + input, "--output=" + output, "--engine=" + engine));
    arguments.addAll(List.of(options));
    SmallHeap.run(folder, 0, arguments);
  }

  @Test
  void longValuesThatADictionaryRepeatsFit() throws Exception {
    Path input = folder.resolve("in");
    Files.createDirectory(input);
    for (String name : List.of("repeated-piles.parquet", "repeated-note.parquet")) {
      Files.copy(Path.of("src/test/resources/memory", name), input.resolve(name));
    }
    Path output = folder.resolve("out");
    label(input, output, "columnar");

    String onePosition = "(SELECT piles FROM '%s/repeated-piles.parquet' LIMIT 1)".formatted(input);
    assertThat(
            Duck.difference(
                """
                SELECT id, (SELECT list_bit_xor(split(piles, ' ')::BIGINT[]) FROM %s), NULL FROM range(5000) r(id)
                UNION ALL SELECT id, list_bit_xor(piles), note[-9:] FROM '%s/repeated-note.parquet'
                """
                    .formatted(onePosition, input),
                "SELECT id, grundy, note[-9:] FROM " + Duck.scan(output)))
        .isEmpty();
  }

  @Test
  void twentyThousandColumnsInEighteenVariantsFit() throws Exception {
    List<String> variants =
        List.of(
            "nim",
            "misere-nim",
            "staircase",
            "kayles",
            "dawson-chess",
            "officers",
            "grundy",
            "lasker",
            "greedy",
            "split",
            "pointing",
            "moore:2",
            "subtraction:1..3",
            "misere-subtraction:1..3",
            "octal:0.07",
            "wythoff",
            "fibonacci",
            "dawson-kayles");
    String names = IntStream.range(0, 20_000).mapToObj(i -> ",n" + i).collect(Collectors.joining());
    List<String> lines = new ArrayList<>(List.of("id,variant,piles" + names));
    for (int id = 0; id < 100; id++) {
      lines.add(id + "," + variants.get(id % 18) + ",3 5" + (",x" + id).repeat(20_000));
    }
    Path output = folder.resolve("out");
    label(Files.write(folder.resolve("wide.csv"), lines), output, "columnar");

    assertThat(
            Duck.query(
                "SELECT count(DISTINCT id), count(DISTINCT variant), bool_and(n19999 = 'x' || id) FROM "
                    + Duck.scan(output)))
        .containsExactly("100|18|true");
  }

  @Test
  void thousandsOfRowsOfAHundredThousandPilesFitInBothEngines() throws Exception {
    Path input = folder.resolve("in");
    Path part =
        Duck.write(
            folder.resolve("part.parquet"),
            "SELECT 'nim' variant, list_resize([i], 100000, 5) piles FROM range(250) r(i)");
    Files.createDirectory(input);
    for (int copy = 0; copy < 8; copy++) {
      Files.copy(part, input.resolve(copy + ".parquet"));
    }
    for (String engine : List.of("columnar", "sql")) {
      Path output = folder.resolve(engine);
      label(input, output, engine);
      assertThat(
              Duck.difference(
                  "SELECT xor(i, 5) FROM range(250) r(i), range(8)",
                  "SELECT grundy FROM " + Duck.scan(output)))
          .isEmpty();
    }
  }

  @Test
  void thousandsOfPartitionsFitAndGetOneFileEach() throws Exception {
    String rows =
        "SELECT i id, hash(i) % 3000 AS k, 'nim' variant, list_resize([i], 31, 987654321) piles FROM range(1500000) r(i)";
    Path output = folder.resolve("out");
    label(
        Duck.write(folder.resolve("in.parquet"), rows, "ROW_GROUP_SIZE 2000000"),
        output,
        "columnar",
        "--partition-by=k");
    assertThat(
            Duck.query(
                "SELECT count(DISTINCT id), count(*), bool_and(grundy = id AND k = hash(id) % 3000), count(DISTINCT filename) FROM "
                    + Duck.scan(output)))
        .containsExactly("1500000|1500000|true|3000");
  }

  /** Each row group starts as if it could be copied whole, and has pages of 100 MB. */
  @Test
  void hugePagesFitWhereAPartitionEndsInsideThem() throws Exception {
    String rows =
        "SELECT (i + 979424) // 999424 AS k, 'nim' variant, [(hash(i * 19 + j) >> 2)::BIGINT FOR j IN range(19)] piles FROM range(4 * 999424) r(i)";
    Path input = Duck.write(folder.resolve("in.parquet"), rows, "ROW_GROUP_SIZE 999424");
    Path output = folder.resolve("out");
    SmallHeap.runLikeAnExecutor(
        folder, List.of("label", "--input=" + input, "--output=" + output, "--partition-by=k"));
    assertThat(
            Duck.difference(
                "SELECT k, count(*), sum(list_bit_xor(piles)) FROM %s GROUP BY k"
                    .formatted(Duck.scan(input)),
                "SELECT k, count(*), sum(grundy) FROM %s GROUP BY k".formatted(Duck.scan(output))))
        .isEmpty();
  }

  @Test
  void answersWithNoIdAreNotHeld() throws Exception {
    Path input = Duck.write(folder.resolve("in.parquet"), "SELECT 1 id, 'nim' variant, 1 pile");
    Path answers =
        Duck.write(
            folder.resolve("answers.parquet"),
            "SELECT if(i = 0, 1, NULL) id, 'first' winner FROM range(12000000) r(i)");
    Path output = folder.resolve("out");
    SmallHeap.run(
        folder,
        1,
        List.of(
            "verify",
            "--input=" + input,
            "--answers=" + answers,
            "--id-column=id",
            "--winner-column=winner",
            "--output=" + output));
    assertThat(
            Duck.query(
                "SELECT verdict, count(*) FROM %s GROUP BY ALL"
                    .formatted(Duck.scan(output.resolve("mismatches")))))
        .containsExactly("extra_id|11999999");
  }
}
