package dev.nimsum.read.files;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Split;
import dev.nimsum.storage.HadoopSettings;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;

/** Deals splits, in order, to tasks of even size that keep every core busy to the end. */
public final class SplitTasks {
  private static final long SMALLEST_TASK = 1 << 20;

  /** What opening a split costs, in bytes read. */
  private static final long OPENING = 1 << 14;

  /** The splits of each task, one list to a partition. */
  private final JavaRDD<List<Split>> tasks;

  private final HadoopSettings settings;

  public SplitTasks(JavaSparkContext spark, List<Split> splits, Configuration hadoop) {
    long largest = spark.sc().conf().getSizeAsBytes("spark.sql.files.maxPartitionBytes", "128m");
    List<List<Split>> dealt = deal(splits, spark.defaultParallelism(), largest);
    tasks = spark.parallelize(dealt, Math.max(1, dealt.size()));
    settings = new HadoopSettings(hadoop);
  }

  /** The rows of every split, or of what is to be read in its place. */
  public JavaRDD<Batch> read(Function<Split, Split> chosen) {
    HadoopSettings hadoop = settings;
    return tasks.flatMap(
        task -> {
          List<Split> splits = new ArrayList<>();
          for (Split split : task) {
            splits.add(chosen.call(split));
          }
          return new SplitBatches(splits, hadoop.get());
        });
  }

  static List<List<Split>> deal(List<Split> splits, int cores, long largestTask) {
    long total = splits.stream().mapToLong(split -> split.bytes() + OPENING).sum();
    long rounds = (total / largestTask + cores) / cores;
    // However small a judge's test is, solvers may take seconds over it.
    long smallest =
        splits.stream().anyMatch(JudgeSplit.class::isInstance) ? OPENING : SMALLEST_TASK;
    long count = Math.min(rounds * cores, total / Math.min(smallest, largestTask) + 1);
    List<List<Split>> tasks = new ArrayList<>();
    long before = 0;
    long current = -1;
    for (Split split : splits) {
      long bytes = split.bytes() + OPENING;
      long task = (long) ((before + bytes / 2.0) / total * count);
      if (task != current) {
        tasks.add(new ArrayList<>());
        current = task;
      }
      tasks.get(tasks.size() - 1).add(split);
      before += bytes;
    }
    return tasks;
  }
}
