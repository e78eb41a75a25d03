package dev.nimsum.sql;

import dev.nimsum.label.Moves;
import dev.nimsum.protocol.json.JsonPrinter;
import dev.nimsum.protocol.json.Keywords;
import dev.nimsum.sql.frame.Frames;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RuntimeConfig;
import org.apache.spark.sql.SparkSession;
import org.slf4j.LoggerFactory;

/** The Java client of {@link Frames}. */
public final class DatasetLabels {
  private DatasetLabels() {}

  /**
   * Adds the columns that come with these moves, and those that are named.
   *
   * @throws IllegalArgumentException if it is refused
   */
  public static Dataset<Row> add(Dataset<Row> rows, Moves moves, List<String> added) {
    List<Map<String, String>> columns =
        Stream.of(rows.schema().fields())
            .map(field -> Map.of("name", field.name(), "type", field.dataType().json()))
            .toList();
    Keywords plan =
        ask(rows.sparkSession(), Map.of("columns", columns, "moves", moves.name(), "add", added));
    if (plan.text("error") != null) {
      throw new IllegalArgumentException(
          "%s [%s]".formatted(plan.text("error"), plan.text("code")));
    }
    plan.texts("warnings").forEach(LoggerFactory.getLogger(DatasetLabels.class)::warn);
    for (Keywords step : plan.objects("steps")) {
      String[] arguments = step.texts("arguments").toArray(String[]::new);
      rows = "toDF".equals(step.text("method")) ? rows.toDF(arguments) : rows.selectExpr(arguments);
    }
    return rows;
  }

  /** Registers the catalog first, unless the user has. */
  private static Keywords ask(SparkSession session, Map<String, ?> request) {
    RuntimeConfig settings = session.conf();
    String catalog = "spark.sql.catalog." + Frames.CATALOG;
    settings.set(catalog, settings.get(catalog, NimsumCatalog.class.getName()));
    String json = JsonPrinter.write(request);
    String key = "k" + DigestUtils.sha256Hex(json);
    settings.set(Frames.REQUEST + key, json);
    try {
      String query =
          "SELECT %s.%s.%s() FROM VALUES (0)".formatted(Frames.CATALOG, Frames.PLAN, key);
      return Keywords.of(session.sql(query).first().getString(0));
    } finally {
      settings.unset(Frames.REQUEST + key);
    }
  }
}
