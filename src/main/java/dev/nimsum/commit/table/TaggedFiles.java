package dev.nimsum.commit.table;

import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.spark.sql.execution.datasources.SQLHadoopMapReduceCommitProtocol;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Has Spark put a run's tag into the name of each file that it adds to a table of plain files, so
 * that those can be told from another writer's. Spark makes it from the name of this class.
 */
public final class TaggedFiles extends SQLHadoopMapReduceCommitProtocol {
  private static final String TAG_SETTING = "nimsum.run.tag";

  public TaggedFiles(String jobId, String path, boolean dynamicPartitionOverwrite) {
    super(SQLConf.get().getConfString(TAG_SETTING, jobId), path, dynamicPartitionOverwrite);
  }

  /**
   * Writers share {@code _temporary}, so the run takes a part of its own there, and clears no more.
   */
  static Map<String, String> settings(String tag) {
    return Map.of(
        "spark.sql.sources.commitProtocolClass",
        TaggedFiles.class.getName(),
        TAG_SETTING,
        tag,
        "mapreduce.job.application.attempt.id",
        attempt(tag),
        "mapreduce.fileoutputcommitter.cleanup.skipped",
        "true");
  }

  static void clearUp(String tag, StoredPath table) throws IOException {
    StoredPath shared = table.child("_temporary");
    shared.child(attempt(tag)).delete();
    try {
      shared.fileSystem().delete(shared.path(), false);
    } catch (IOException notEmpty) {
      // Another writer is at work.
    }
  }

  private static String attempt(String tag) {
    return Integer.toString((tag.hashCode() & Integer.MAX_VALUE) | 1 << 20);
  }

  /** Spark's would delete all of {@code _temporary}. */
  @Override
  public void abortJob(JobContext job) {}
}
