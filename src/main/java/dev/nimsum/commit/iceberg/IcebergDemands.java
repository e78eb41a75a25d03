package dev.nimsum.commit.iceberg;

import dev.nimsum.commit.direct.SessionSettings;
import dev.nimsum.read.table.NeedsSql;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.IcebergBuild;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.encryption.PlaintextEncryptionManager;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.io.ResolvingFileIO;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.TableCapability;

/** All that an Iceberg table may ask of nimsum's writer. Each check throws {@link NeedsSql}. */
final class IcebergDemands {
  private static final Pattern RELEASES = Pattern.compile("1\\.([89]|1[01])\\.\\d+.*");
  private static final int NEWEST_FORMAT = 3;

  private static final Set<TypeID> TYPES =
      EnumSet.of(
          TypeID.BOOLEAN,
          TypeID.INTEGER,
          TypeID.LONG,
          TypeID.FLOAT,
          TypeID.DOUBLE,
          TypeID.DECIMAL,
          TypeID.DATE,
          TypeID.TIMESTAMP,
          TypeID.STRING,
          TypeID.BINARY,
          TypeID.STRUCT,
          TypeID.LIST,
          TypeID.MAP);

  /** As KEY=VALUE, the properties for writers that are followed, or do not concern data files. */
  private static final Pattern FOLLOWED =
      Pattern.compile(
          """
          (?xis) write\\.(
              (metadata|summary|manifest-lists|delete|update|merge|upsert|wap|spark|avro|orc)\\..*
            | (data\\.path|target-file-size-bytes|parquet\\.compression-codec)=.*
            | format\\.default=parquet
            | distribution-mode=none
            | (object-storage\\.enabled|parquet\\.bloom-filter-enabled\\..*)=false)
          """);

  private static final Pattern SESSION_WRITES =
      Pattern.compile("spark\\.sql\\.iceberg\\.(compression|distribution|snapshot-property).*");

  private IcebergDemands() {}

  static void checkLibrary() {
    NeedsSql.when(
        !RELEASES.matcher(IcebergBuild.version()).matches(),
        "nimsum does not know Iceberg %s",
        IcebergBuild.version());
  }

  static void checkMainBranch(SparkSession session, SparkTable listed) {
    SessionSettings.checkNone(session, Pattern.compile("spark\\.wap\\..*"));
    NeedsSql.when(
        !(listed.table() instanceof HasTableOperations)
            || !listed.capabilities().contains(TableCapability.BATCH_WRITE)
            || !(listed.branch() == null || listed.branch().equals(SnapshotRef.MAIN_BRANCH)),
        "the output is not the main branch of its table");
  }

  /** The {@code schema} is the one that the table will have. */
  static void check(SparkSession session, String catalog, Table table, Schema schema) {
    SessionSettings.checkNone(session, SESSION_WRITES);
    int format = ((HasTableOperations) table).operations().current().formatVersion();
    NeedsSql.when(format > NEWEST_FORMAT, "the output table has the format version %d", format);
    table
        .properties()
        .forEach(
            (key, value) ->
                NeedsSql.when(
                    key.matches("(write|encryption)\\..*")
                        && !FOLLOWED.matcher(key + "=" + value).matches(),
                    "the output table has the property %s",
                    key));
    NeedsSql.when(table.sortOrder().isSorted(), "the output table has a sort order");
    for (PartitionField field : table.spec().fields()) {
      NeedsSql.when(
          !field.transform().isVoid() && IcebergPartitions.column(table.spec(), field) == null,
          "the output table is partitioned by %s, which is no plain column",
          field.name());
    }
    for (NestedField field : TypeUtil.indexById(schema.asStruct()).values()) {
      NeedsSql.when(
          !TYPES.contains(field.type().typeId()), "the output table has the type %s", field.type());
      NeedsSql.when(
          field.writeDefault() != null || field.initialDefault() != null,
          "the column %s of the output table has a default",
          field.name());
    }
    checkHadoopWrites(session, catalog, table);
  }

  private static void checkHadoopWrites(SparkSession session, String catalog, Table table) {
    Class<?> io =
        table.io() instanceof ResolvingFileIO resolving
            ? resolving.ioClass(table.locationProvider().newDataLocation(""))
            : table.io().getClass();
    NeedsSql.when(
        io != HadoopFileIO.class, "the output table's files go through %s", io.getSimpleName());
    NeedsSql.when(
        !(table.encryption() instanceof PlaintextEncryptionManager),
        "the output table is encrypted");
    SessionSettings.checkNone(
        session,
        Pattern.compile(Pattern.quote("spark.sql.catalog." + catalog + ".hadoop.") + ".*"));
  }
}
