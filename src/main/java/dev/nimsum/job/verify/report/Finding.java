package dev.nimsum.job.verify.report;

import org.jspecify.annotations.Nullable;

/**
 * One failure, laid out so that it can be traced on paper.
 *
 * @param input the solver's input, or for stored answers the position and its place
 * @param why the reasons for the expected answer
 * @param repeat a command that shows the failure, or our answer, again; or empty
 * @param stored what files keep in its place, if it may show a secret of the solver's command
 */
public record Finding(
    String title,
    String input,
    String expected,
    String actual,
    String detail,
    String why,
    String repeat,
    @Nullable Finding stored) {
  /** Cuts each text down to what fits on a screen. */
  public Finding {
    input = Markup.excerpt(input);
    expected = Markup.excerpt(expected);
    actual = actual.isBlank() ? "(nothing)" : Markup.excerpt(actual);
    why = Markup.excerpt(why);
  }

  public Finding(
      String title,
      String input,
      String expected,
      String actual,
      String detail,
      String why,
      String repeat) {
    this(title, input, expected, actual, detail, why, repeat, null);
  }

  Finding asStored() {
    return stored == null ? this : stored;
  }

  /** For a failure whose cause is not in the game. */
  public Finding withoutReasons() {
    return new Finding(
        title,
        input,
        expected,
        actual,
        detail,
        "",
        repeat,
        stored == null ? null : stored.withoutReasons());
  }
}
