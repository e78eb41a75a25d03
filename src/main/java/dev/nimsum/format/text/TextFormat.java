package dev.nimsum.format.text;

/** The kinds of text input. {@code CSV} stands for any delimiter, {@code TSV} for tabs alone. */
public enum TextFormat {
  CSV,
  TSV,
  JSONL
}
