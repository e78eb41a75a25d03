package dev.nimsum.cli.syntax;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks an option of an {@code ArgGroup} that, with some values, excludes none of its rivals. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Compatible {
  String ALWAYS = ".*";

  /** A pattern for those values, in any letter case. */
  String value();
}
