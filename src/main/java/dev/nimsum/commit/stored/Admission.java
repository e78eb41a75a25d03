package dev.nimsum.commit.stored;

import dev.nimsum.format.parquet.Encodings;
import dev.nimsum.format.parquet.notes.OutputNotes;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.TableFiles;
import dev.nimsum.write.schema.FileLayout;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a job are stored.
 *
 * @param table null unless the tasks write the data files of a table
 */
public record Admission(FileLayout layout, OutputNotes notes, @Nullable TableFiles table) {
  public Admission(FileLayout layout, OutputNotes notes) {
    this(layout, notes, null);
  }

  /** A table's files have only the encodings that all its readers take. */
  public FileFormat format(FileFormat.Style asked, boolean standalone) {
    FileFormat.Style style =
        table == null
            ? asked
            : new FileFormat.Style(asked.kind(), table.codec(), Encodings.PORTABLE, false);
    return new FileFormat(style, layout.files(), notes, standalone, table);
  }
}
