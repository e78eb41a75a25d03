package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.Schema;
import dev.nimsum.format.parquet.Encodings;
import dev.nimsum.format.parquet.notes.OutputNotes;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** How a Parquet file is to be written. */
public record WriterSettings(
    Schema schema, OutputNotes notes, CompressionCodecName codec, Encodings encodings) {}
