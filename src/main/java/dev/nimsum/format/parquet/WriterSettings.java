package dev.nimsum.format.parquet;

import dev.nimsum.batch.Schema;
import dev.nimsum.format.parquet.notes.OutputNotes;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * How a Parquet file is to be written.
 *
 * @param prefersLibrary whether parquet-java encodes the values, where it can do what is asked
 */
public record WriterSettings(
    Schema schema,
    OutputNotes notes,
    CompressionCodecName codec,
    Encodings encodings,
    boolean prefersLibrary) {}
