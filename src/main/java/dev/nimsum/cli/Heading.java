package dev.nimsum.cli;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The heading under which {@code --help} lists the options of a class, or one option. */
@Retention(RetentionPolicy.RUNTIME)
@interface Heading {
  String value();
}
