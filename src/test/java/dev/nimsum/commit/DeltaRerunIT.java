package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Delta must be set up before Spark starts, so .ci/checks/histories gives it a JVM of its own. */
@EnabledIfSystemProperty(named = "spark.sql.extensions", matches = ".*Delta.*")
class DeltaRerunIT extends TableRerunCases {
  @Override
  protected Map<String, String> settings() {
    return Map.of(
        "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "spark.sql.sources.default", "delta",
        "spark.databricks.delta.snapshotPartitions", "1");
  }

  @Override
  String provider() {
    return "delta";
  }

  @Override
  String qualified(String name) {
    return name;
  }

  @Test
  void theTableFillsItsGeneratedIdentityAndDefaultColumns() throws Exception {
    List<Object> columns =
        List.of(
            call(call(column("number", "BIGINT"), "generatedAlwaysAsIdentity"), "build"),
            call(column("id", "INT"), "build"),
            call(column("day", "DATE"), "build"),
            call(call(column("month", "INT"), "generatedAlwaysAs", "month(day)"), "build"),
            call(column("note", "STRING"), "build"));
    Object builder = call(delta("create", spark()), "tableName", table);
    for (Object column : columns) {
      builder = call(builder, "addColumn", column);
    }
    builder = call(builder, "addColumns", StructType.fromDDL(LABELS));
    builder = call(builder, "property", "delta.feature.allowColumnDefaults", "supported");
    call(call(builder, "partitionedBy", (Object) new String[] {"month"}), "execute");
    sql("ALTER TABLE " + table + " ALTER COLUMN note SET DEFAULT 'none'");

    label(APPEND, input("all", "1, DATE '2026-03-01'", "2, DATE '2026-03-02'")).exits(0);
    label(REPLACE, input("again", "3, DATE '2026-03-01'"), "--where=day=2026-03-01").exits(0);
    label(PARTITIONS, input("april", "4, DATE '2026-04-01'")).exits(0);
    assertThat(lines("SELECT id, month, note, number > 0 FROM " + table + " ORDER BY id"))
        .containsExactly("2|3|none|true", "3|3|none|true", "4|4|none|true");
  }

  @Test
  void aClusteredTableIsNotReplacedByOneDay() {
    create(table, "id int, day string, " + LABELS, "CLUSTER BY (day)");
    label(APPEND, input("all", "1, 'mon'", "2, 'tue'")).exits(0);
    String again = input("again", "3, 'mon'");
    assertThat(label(PARTITIONS, again).exits(2).err()).contains("--mode replace");
    label(REPLACE, again, "--where=day=mon").exits(0);
    assertThat(ids()).containsExactly("2", "3");
  }

  @Test
  void aRunIsForgottenOnceTheTableIsRestoredToBeforeIt() {
    table = "delta.`" + folder.resolve("by path") + "`";
    String second = input("second", "2, 'tue'");
    label(APPEND, input("first", "1, 'mon'")).exits(0);
    label(APPEND, second).exits(0);
    sql("RESTORE " + table + " TO VERSION AS OF 0");
    sql("VACUUM " + table);
    for (int run = 0; run < 2; run++) {
      label(APPEND, second).exits(0);
    }
    assertThat(ids()).containsExactly("1", "2");
  }

  @Test
  void aTableThatIsMadeAnewIsNoRetry() {
    String staging = newName();
    for (int day = 0; day < 2; day++) {
      sql("DROP TABLE IF EXISTS " + staging);
      sql(
          "CREATE TABLE %s USING delta AS SELECT %d id, 'nim' variant, 1 pile"
              .formatted(staging, day));
      label(APPEND, "--input-table", staging).exits(2 * day);
    }
  }

  private Object column(String name, String type) throws Exception {
    return call(delta("columnBuilder", spark(), name), "dataType", type);
  }

  /** Only Delta's own builder makes such columns, and the tests are compiled without it. */
  private static Object delta(String method, Object... arguments) throws Exception {
    return MethodUtils.invokeStaticMethod(
        Class.forName("io.delta.tables.DeltaTable"), method, arguments);
  }

  private static Object call(Object on, String method, Object... arguments) throws Exception {
    return MethodUtils.invokeMethod(on, method, arguments);
  }
}
