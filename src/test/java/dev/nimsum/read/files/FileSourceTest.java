package dev.nimsum.read.files;

import static com.holdenkarau.spark.testing.JavaRDDComparisons.assertRDDEqualsWithOrder;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.read.Input;
import dev.nimsum.testing.Duck;
import dev.nimsum.testing.Inputs;
import dev.nimsum.testing.SharedSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSourceTest {
  private static final int ROWS = 150_000;

  @TempDir Path folder;

  @Test
  void tasksHoldEveryRowOnceAndInTheOrderOfTheFiles() throws IOException {
    Path text = Files.writeString(folder.resolve("z.csv"), "id,piles\n0,1 2\n1,3\n");
    Path parquet =
        Duck.write(
            folder.resolve("a.parquet"),
            "SELECT i AS id, (hash(i) >> 1)::BIGINT AS piles FROM range(2, %d) r(i)"
                .formatted(ROWS),
            "ROW_GROUP_SIZE 20000");

    JavaSparkContext spark = SharedSpark.context();

    Input input = Inputs.open(text, parquet);

    assertThat(input.batches().getNumPartitions()).isGreaterThan(1);
    assertRDDEqualsWithOrder(
        spark.parallelize(IntStream.range(0, ROWS).mapToObj(String::valueOf).toList()),
        input.batches().flatMap(FileSourceTest::ids));
  }

  private static Iterator<String> ids(Batch batch) {
    Column ids = batch.columns().get(0);
    return IntStream.range(0, batch.rows())
        .mapToObj(row -> String.valueOf(ids.get(row)))
        .toList()
        .iterator();
  }
}
