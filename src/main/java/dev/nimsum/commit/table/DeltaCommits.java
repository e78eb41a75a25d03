package dev.nimsum.commit.table;

import dev.nimsum.commit.direct.LogEntry;
import dev.nimsum.commit.direct.Signature;
import dev.nimsum.commit.direct.TableLibrary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.DataFrameWriterV2;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Each write is one version, whose {@code userMetadata} names the run. */
record DeltaCommits(ExistingTable table) implements TableCommits {
  @Override
  public String write(Write write) throws AnalysisException {
    // Delta fills generated, identity and default columns only if they are left out.
    DataFrameWriterV2<Row> writer =
        write
            .rows()
            .drop(write.lacking().toArray(String[]::new))
            .writeTo(table.sqlName())
            .option("userMetadata", write.signature().note(table.session()));
    if (write.scope().isNothing()) {
      writer.append();
    } else if (write.scope().partitions() != null) {
      writer.overwritePartitions();
    } else {
      // In a session that says "dynamic", Delta would keep the partitions that get no new rows.
      writer.option("partitionOverwriteMode", "static").overwrite(write.replaced());
    }
    return table.session().conf().get("spark.databricks.delta.lastCommitVersionInSession");
  }

  @Override
  public List<LogEntry> log() throws IOException {
    return table.ask(TableLibrary::log).orElseGet(this::queryLog);
  }

  private List<LogEntry> queryLog() {
    List<Row> versions =
        new ArrayList<>(
            table
                .session()
                .sql("DESCRIBE HISTORY " + table.sqlName())
                .selectExpr(
                    "version",
                    "userMetadata",
                    "if(operation = 'RESTORE', operationParameters['version'], NULL)",
                    "if(operation = 'RESTORE', unix_micros(try_cast(operationParameters['timestamp'] AS timestamp)), NULL)",
                    "unix_micros(timestamp)")
                .collectAsList());
    versions.sort(Comparator.comparingLong(version -> version.getLong(0)));
    List<LogEntry> log = new ArrayList<>();
    for (Row version : versions) {
      String run = Signature.runIn(version.getString(1));
      String restores = version.getString(2);
      for (Row earlier : version.isNullAt(3) ? List.<Row>of() : versions) {
        restores = earlier.getLong(4) <= version.getLong(3) ? "" + earlier.getLong(0) : restores;
      }
      log.add(new LogEntry("" + version.getLong(0), run, restores));
    }
    return log;
  }

  /** Spark is shown the table's columns without these notes, so Delta itself is asked. */
  @Override
  public @Nullable String generated(String column) {
    try {
      Object log =
          MethodUtils.invokeStaticMethod(
              ClassUtils.getClass("org.apache.spark.sql.delta.DeltaLog"),
              "forTable",
              table.session(),
              table.location());
      Object snapshot = MethodUtils.invokeMethod(log, "unsafeVolatileSnapshot");
      Metadata notes =
          ((StructType) MethodUtils.invokeMethod(snapshot, "schema")).apply(column).metadata();
      String key = "delta.generationExpression";
      return notes.contains(key) ? notes.getString(key) : null;
    } catch (ReflectiveOperationException | IOException e) {
      throw new IllegalStateException("cannot ask Delta for the columns of " + table.name(), e);
    }
  }

  @Override
  public boolean fillsColumns() {
    return true;
  }
}
