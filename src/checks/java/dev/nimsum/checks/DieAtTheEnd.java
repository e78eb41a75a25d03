package dev.nimsum.checks;

import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;

/** Halts YARN's first driver after its job is committed, and before it has told YARN so. */
public final class DieAtTheEnd extends SparkListener {
  @Override
  public void onApplicationEnd(SparkListenerApplicationEnd end) {
    if (System.getenv("CONTAINER_ID").endsWith("_01_000001")) {
      Runtime.getRuntime().halt(137);
    }
  }
}
