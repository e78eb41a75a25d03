package dev.nimsum.label;

/** What a column holds. Each format has its own name for these. */
public enum CellType {
  TEXT,
  NUMBER,
  FLAG,
  TEXT_LIST,
  MOVE_RECORDS
}
