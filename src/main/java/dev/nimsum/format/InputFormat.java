package dev.nimsum.format;

/** The kinds of input file. {@code CSV} stands for any delimiter, {@code TSV} for tabs alone. */
public enum InputFormat {
  PARQUET,
  CSV,
  TSV,
  JSONL,
  JUDGE
}
