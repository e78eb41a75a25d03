package example;

import dev.nimsum.api.Labeler;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Labels Parquet inside a Spark program, and writes JSON Lines. Arguments: input, output. */
public final class LabelDataset {
  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder().appName("label with nimsum").getOrCreate();
    Dataset<Row> positions = spark.read().parquet(arguments[0]);
    Labeler.labelWithAllMoves(positions).write().json(arguments[1]);
    spark.stop();
  }
}
