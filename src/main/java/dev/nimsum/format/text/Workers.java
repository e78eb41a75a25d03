package dev.nimsum.format.text;

import dev.nimsum.storage.HadoopSettings;
import dev.nimsum.storage.SideBySide;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Where the reading for a plan is done: on threads of the driver, or in a Spark job if large. */
record Workers(Configuration configuration, @Nullable JavaSparkContext spark, long driverBytes) {
  private static final int TASKS_A_CORE = 4;

  List<PieceScan> survey(List<PieceScan.Request> requests) throws IOException {
    long bytes = requests.stream().mapToLong(request -> request.piece().bytes()).sum();
    if (spark == null || bytes <= driverBytes) {
      // A thread may hold a row of the greatest length, so these are few.
      return SideBySide.map(requests, 2, request -> request.run(configuration));
    }
    HadoopSettings settings = new HadoopSettings(configuration);
    int tasks = Math.min(requests.size(), TASKS_A_CORE * spark.defaultParallelism());
    return spark.parallelize(requests, tasks).map(request -> request.run(settings.get())).collect();
  }
}
