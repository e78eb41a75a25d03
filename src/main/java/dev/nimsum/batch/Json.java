package dev.nimsum.batch;

import java.io.Serializable;

/** A cell of a JSON column: text that JSON output embeds rather than quotes. */
public record Json(String text) implements Serializable {
  @Override
  public String toString() {
    return text;
  }
}
