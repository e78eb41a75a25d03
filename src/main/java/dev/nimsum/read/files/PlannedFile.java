package dev.nimsum.read.files;

import dev.nimsum.batch.Split;
import dev.nimsum.format.parquet.notes.Calendar;
import dev.nimsum.format.parquet.notes.FileNotes;
import dev.nimsum.format.parquet.read.ParquetFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that has rows, cut into splits. Only Parquet has a footer.
 *
 * @param suitsSpark whether Spark SQL could read the same from it
 */
record PlannedFile(
    InputFile file, @Nullable ParquetFile footer, List<Split> splits, boolean suitsSpark) {
  FileNotes notes() {
    return footer == null ? FileNotes.NONE : footer.notes();
  }

  Calendar calendar() {
    return footer == null ? Calendar.UNSTATED : footer.calendar();
  }

  boolean hasDates() {
    return footer != null && Calendar.hasDates(footer.schema());
  }

  /**
   * Whether one Spark SQL scan can read this file after the other. Spark takes one schema for all
   * files and reads the largest pieces first, so only ever smaller files stay in order.
   */
  boolean canFollow(PlannedFile other) {
    if (footer == null || other.footer == null) {
      return footer == null && other.footer == null;
    }
    return suitsSpark == other.suitsSpark
        && footer.schema().equals(other.footer.schema())
        && file.folderColumns().equals(other.file.folderColumns())
        && file.status().getLen() <= other.file.status().getLen()
        && other.file.status().getLen() <= SparkParquetScan.NEVER_SPLIT;
  }
}
