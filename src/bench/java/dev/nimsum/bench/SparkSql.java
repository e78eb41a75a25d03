package dev.nimsum.bench;

import static org.apache.spark.sql.functions.expr;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The job as one would write it in plain Spark SQL. */
public final class SparkSql {
  private SparkSql() {}

  /** Labels a workload and prints the job's seconds. Arguments: workload, input, output. */
  public static void main(String[] arguments) {
    Workload workload = Workload.valueOf(arguments[0]);
    List<Rule> rules = workload.rules();
    try (SparkSession spark =
        SparkSession.builder().master("local[*]").config("spark.ui.enabled", false).getOrCreate()) {
      // Spares Spark the sort that it would otherwise do before a partitioned write.
      spark.conf().set("spark.sql.maxConcurrentOutputFileWriters", 8);
      long start = System.nanoTime();
      read(spark, workload, arguments[1])
          .withColumn("params", expr(Workload.byRule(rules, Rule::paramsLiteral)))
          .withColumn("grundy", expr(Workload.byRule(rules, Rule::spark)))
          .withColumn("winner", expr("IF(grundy = 0, 'second', 'first')"))
          .withColumn("variant", expr("substring_index(variant, ':', 1)"))
          .write()
          .option("compression", "snappy")
          .partitionBy("variant")
          .parquet(arguments[2]);
      System.out.println((System.nanoTime() - start) / 1e9);
    }
  }

  private static Dataset<Row> read(SparkSession spark, Workload workload, String input) {
    if (workload == Workload.LONG_ROWS) {
      // The default of 4,096 rows a batch does not fit in the heap.
      spark.conf().set("spark.sql.parquet.columnarReaderBatchSize", 4);
    }
    if (workload != Workload.CSV) {
      return spark.read().parquet(input);
    }
    return spark
        .read()
        .option("header", true)
        .schema("id bigint, variant string, piles string")
        .csv(input)
        .withColumn("piles", expr("cast(split(piles, ' ') AS array<bigint>)"));
  }
}
