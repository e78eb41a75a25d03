package dev.nimsum.text;

/** The kinds of text input. {@code CSV} stands for any delimiter, {@code TSV} for tabs alone. */
public enum TextFormat {
  CSV,
  TSV,
  JSONL
}
