package dev.nimsum.cli.syntax;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The heading under which {@code --help} lists the options of a class, or one option. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Heading {
  String value();
}
