package dev.nimsum.commit.direct;

import dev.nimsum.commit.history.Scope;
import dev.nimsum.format.parquet.notes.StoredField;
import dev.nimsum.read.table.NeedsSql;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.sql.types.StructType;

/** One commit of data files to a table, which may be the one that makes it. */
public interface DirectWrite {
  /**
   * What the table asks of its data files.
   *
   * @param columns all that the table will have
   * @param partitions those of them by which it is partitioned
   * @param storesPartitions whether the files hold these too, so that an empty text is not null
   * @param fields for {@link StoredField#putAll}, those of the columns that the files hold
   */
  record Form(
      StructType columns,
      List<String> partitions,
      boolean storesPartitions,
      List<StoredField> fields) {}

  Form form();

  Path location();

  Path dataFolder();

  /**
   * The table's own.
   *
   * @throws NeedsSql if it is none that nimsum writes
   */
  CompressionCodecName codec();

  /** The size at which a file should end. */
  long fileBytes();

  /** Where the table's log ends now, at the latest, as part of a file's name. */
  String position();

  /** Adds the files in place of the rows in the scope, and returns the new snapshot or version. */
  String commit(List<DataFile> files, Scope scope, Signature signature) throws IOException;

  /**
   * Whether a commit that ended so was turned down. After any other failure it may have been made.
   */
  boolean isRefusal(Exception failure);
}
