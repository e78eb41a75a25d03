package dev.nimsum.read.table;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;

/**
 * The catalogs of a session. Their manager is a class up to Spark 4.1 and an interface in 4.3, so
 * no call to it can be linked in advance.
 */
public final class Catalogs {
  private final Object manager;

  public Catalogs(SparkSession session) {
    manager = session.sessionState().catalogManager();
  }

  public CatalogPlugin named(String name) {
    return (CatalogPlugin) ScalaCalls.call(manager, "catalog", name);
  }

  CatalogPlugin current() {
    return (CatalogPlugin) ScalaCalls.call(manager, "currentCatalog");
  }

  String[] currentNamespace() {
    return (String[]) ScalaCalls.call(manager, "currentNamespace");
  }
}
