package dev.nimsum.write;

import java.io.Serializable;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * How tasks write the data files of a table.
 *
 * @param mark goes into the name of each file, to set it apart from those of other runs
 * @param fileBytes about the size at which a file ends, and the next one starts
 */
public record TableFiles(CompressionCodecName codec, String mark, long fileBytes)
    implements Serializable {}
