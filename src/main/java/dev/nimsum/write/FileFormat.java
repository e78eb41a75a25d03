package dev.nimsum.write;

import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Schema;
import dev.nimsum.format.parquet.Encodings;
import dev.nimsum.format.parquet.notes.OutputNotes;
import dev.nimsum.format.parquet.write.ParquetBatchWriter;
import dev.nimsum.format.parquet.write.ParquetOutputFile;
import dev.nimsum.format.parquet.write.WriterSettings;
import dev.nimsum.format.text.csv.CsvWriter;
import dev.nimsum.format.text.json.JsonLinesWriter;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.write.task.TaskFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * How the files of an output are written.
 *
 * @param standalone false if they are parts that will be {@linkplain #merge merged}
 * @param table null unless they are the data files of a table
 */
public record FileFormat(
    Style style, Schema schema, OutputNotes notes, boolean standalone, @Nullable TableFiles table)
    implements Serializable {
  /** No move holds a semicolon, so a list of them needs no JSON in a CSV cell. */
  private static final Set<String> SEMICOLON_LISTS = Set.of(LabelColumn.MOVES.columnName());

  public enum Kind {
    PARQUET,
    CSV,
    JSONL;

    public String ending() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The user's {@link FormatOptions}, once they are checked and complete. */
  public record Style(
      Kind kind, CompressionCodecName codec, Encodings encodings, boolean spreadsheet)
      implements Serializable {}

  /** The end of a part's name, such as {@code .snappy.parquet}. */
  public String suffix() {
    String ending = "." + style.kind().ending();
    String codec = style.codec().getExtension();
    String mark = table == null ? "" : table.mark();
    return mark + (style.kind() == Kind.PARQUET ? codec + ending : ending + codec);
  }

  /** Starts the next file of a task in this folder. */
  BatchWriter open(TaskFiles task, String folder) throws IOException {
    return table == null
        ? open(task.create(folder, suffix()))
        : new TableFileWriter(this, task, folder, table.fileBytes());
  }

  public BatchWriter open(OutputStream out) throws IOException {
    return switch (style.kind()) {
      case PARQUET -> parquet(out, standalone ? notes : notes.withoutLogicalTypes());
      case CSV -> csv(compressed(out), standalone);
      case JSONL -> new JsonLinesWriter(compressed(out), schema);
    };
  }

  BatchWriter parquet(OutputStream out, OutputNotes noted) throws IOException {
    return new ParquetBatchWriter(
        out, new WriterSettings(schema, noted, style.codec(), style.encodings()));
  }

  private CsvWriter csv(OutputStream out, boolean header) {
    return new CsvWriter(out, schema, SEMICOLON_LISTS, header, style.spreadsheet());
  }

  private OutputStream compressed(OutputStream out) throws IOException {
    return style.codec() == CompressionCodecName.GZIP ? new GZIPOutputStream(out, 1 << 16) : out;
  }

  /** Joins parts as bytes, so the driver holds no rows. */
  public void merge(List<Path> parts, OutputStream out, Configuration configuration)
      throws IOException {
    if (style.kind() == Kind.PARQUET) {
      ParquetOutputFile.concatenate(parts, configuration, out, schema, notes);
      return;
    }
    if (style.kind() == Kind.CSV) {
      csv(CloseShieldOutputStream.wrap(out), true).close();
    }
    for (Path part : parts) {
      try (InputStream in = part.getFileSystem(configuration).open(part)) {
        in.transferTo(out);
      }
    }
  }
}
