package dev.nimsum.sample.require;

import java.io.Serializable;
import java.util.Locale;

/**
 * A term by the name that a requirement has for it.
 *
 * @param isList false if a case always has just one such number
 */
public record Operand(String name, Term term, boolean isList) implements Serializable {
  public static Operand column(String name, boolean isList) {
    return new Operand(name, new Term.Column(name.toLowerCase(Locale.ROOT)), isList);
  }
}
