package dev.nimsum.cli.syntax;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** What a command's help shows beside the declarations of its options. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Guide {
  /** The names of the options that {@code -h} shows, each with its first sentence. */
  String[] mainOptions() default {};

  /** Lines of at most 80 columns: each main task, and below it its command. */
  String examples();

  /** More of them, for {@code --help} alone. */
  String moreExamples() default "";
}
