package dev.nimsum.cli.process;

import dev.nimsum.error.Message;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkHadoopUtil;

/**
 * The driver in YARN's cluster mode. YARN starts a driver again unless it has signed off, and Spark
 * signs off only after a success or on the last attempt. But a verdict or a refusal is final too.
 */
final class YarnDriver {
  private final Invocation invocation;
  private volatile boolean givenUp;

  YarnDriver(Invocation invocation) {
    this.invocation = invocation;
  }

  /** Runs a command, and returns only if Spark is to report a success. */
  void run(IntSupplier command) throws IOException {
    PrivilegedAction<Integer> job =
        () -> {
          int exit = command.getAsInt();
          if (exit != 0 || givenUp || invocation.spark == null) {
            String reason = invocation.error == null ? "" : ": " + invocation.error;
            signOff(exit, "nimsum ended with exit code " + exit + reason);
            System.exit(exit);
          }
          return exit;
        };
    // Spark gives up by interrupting this thread, which would break off a commit or a summary.
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    FutureTask<Integer> task = new FutureTask<>(() -> user.doAs(job));
    new Thread(task, "nimsum").start();
    while (true) {
      try {
        task.get();
        return;
      } catch (InterruptedException e) {
        givenUp = true;
        invocation.stopSpark();
      } catch (ExecutionException e) {
        throw new IllegalStateException(e.getCause());
      }
    }
  }

  /** Adds what YARN had to do with a failure. */
  Failure explain(Failure failure) {
    String message = failure.message();
    if (givenUp) {
      message += " (Spark on YARN gave up, as it does when too many executors are lost)";
    }
    if (isLaterAttempt()) {
      message += " (an earlier attempt's driver died, and may have written to the output)";
    }
    return new Failure(failure.exit(), message, failure.code());
  }

  static boolean isLaterAttempt() {
    return attempt().getAttemptId() > 1;
  }

  private static ApplicationAttemptId attempt() {
    return ContainerId.fromString(System.getenv("CONTAINER_ID")).getApplicationAttemptId();
  }

  /** Ends the application with this outcome, which {@code spark-submit} and YARN then show. */
  private void signOff(int exit, String message) {
    if (ShutdownHookManager.get().isShutdownInProgress()) {
      // A driver that is stopped from outside, as by preemption, has no outcome.
      return;
    }
    SparkConf spark = new SparkConf();
    Configuration hadoop = new YarnConfiguration(SparkHadoopUtil.get().newConfiguration(spark));
    try (AMRMClient<?> yarn = AMRMClient.createAMRMClient()) {
      yarn.init(hadoop);
      yarn.start();
      // This registers first, if Spark has not come that far.
      yarn.unregisterApplicationMaster(
          exit == 0 ? FinalApplicationStatus.SUCCEEDED : FinalApplicationStatus.FAILED,
          message,
          historyPage(spark, hadoop));
      // Spark would keep the job's jars for the next attempt.
      if (!spark.getBoolean("spark.yarn.preserve.staging.files", false)) {
        Path staging = new Path(System.getenv("SPARK_YARN_STAGING_DIR"));
        staging.getFileSystem(hadoop).delete(staging, true);
      }
    } catch (IOException | YarnException | RuntimeException e) {
      invocation.terminal.warn(Message.of("could not sign off from YARN: %s", e.getMessage()));
    }
  }

  private static String historyPage(SparkConf spark, Configuration hadoop) {
    String server = spark.get("spark.yarn.historyServer.address", "");
    return server.isEmpty()
        ? ""
        : "%s/history/%s/%d"
            .formatted(
                SparkHadoopUtil.get().substituteHadoopVariables(server, hadoop),
                attempt().getApplicationId(),
                attempt().getAttemptId());
  }
}
