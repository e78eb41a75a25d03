package dev.nimsum.read.table;

import dev.nimsum.read.sql.SqlSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.jspecify.annotations.Nullable;

/**
 * Where Spark looks for a table, found without its parser and analyzer, which are slow to start.
 */
public record TableName(TableCatalog catalog, Identifier identifier) {
  /** Any other catalog or extension may hide rows, mask columns or deny access. */
  private static final Set<String> PLAIN_PLUGINS =
      Set.of(
          "org.apache.iceberg.spark.SparkCatalog",
          "org.apache.iceberg.spark.SparkSessionCatalog",
          "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
          "org.apache.spark.sql.delta.catalog.DeltaCatalog",
          "io.delta.sql.DeltaSparkSessionExtension",
          // Part of Spark 4.
          "org.apache.spark.sql.ml.InternalFunctionRegistration");

  /** Spark replaces ${...} even between backticks. */
  private static final Pattern PART =
      Pattern.compile("\\G(?:(\\w+)|`((?:(?!\\$\\{)[^`]|``)++)`)(?:\\.(?!\\z)|\\z)");

  /** Null for a temporary view, and for any text but plain or quoted names with dots between. */
  public static @Nullable TableName resolve(SparkSession session, String name) {
    List<String> parts = new ArrayList<>();
    int end = 0;
    for (Matcher part = PART.matcher(name); part.find(); end = part.end()) {
      parts.add(part.group(1) != null ? part.group(1) : part.group(2).replace("``", "`"));
    }
    if (parts.isEmpty() || end < name.length()) {
      return null;
    }
    Catalogs catalogs = new Catalogs(session);
    String last = parts.remove(parts.size() - 1);
    if (parts.isEmpty() && session.sessionState().catalog().getRawTempView(last).isDefined()) {
      return null;
    }
    // Spark would find out by an exception, whose message takes long to look up.
    boolean namesCatalog =
        !parts.isEmpty()
            && (parts.get(0).equalsIgnoreCase("spark_catalog")
                || session.conf().contains("spark.sql.catalog." + parts.get(0)));
    String[] namespace =
        parts.isEmpty()
            ? catalogs.currentNamespace()
            : parts.stream().skip(namesCatalog ? 1 : 0).toArray(String[]::new);
    return (namesCatalog ? catalogs.named(parts.get(0)) : catalogs.current())
            instanceof TableCatalog catalog
        ? new TableName(catalog, Identifier.of(namespace, last))
        : null;
  }

  /** In full, and quoted. */
  public String sql() {
    return Stream.of(
            new String[] {catalog.name()}, identifier.namespace(), new String[] {identifier.name()})
        .flatMap(Stream::of)
        .map(SqlSelection::quoted)
        .collect(Collectors.joining("."));
  }

  /** A catalog or extension whose rules only Spark SQL would follow; null if there is none. */
  public @Nullable String foreignPlugin(SparkSession session) {
    return Stream.of(
            Stream.of(catalog.getClass().getName()),
            Stream.of(session.conf().get("spark.sql.extensions", "").split(",", -1)),
            ServiceLoader.load(SparkSessionExtensionsProvider.class).stream()
                .map(provider -> provider.type().getName()))
        .flatMap(names -> names.map(String::strip))
        .filter(plugin -> !plugin.isEmpty() && !PLAIN_PLUGINS.contains(plugin))
        .findFirst()
        .orElse(null);
  }
}
