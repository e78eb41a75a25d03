package dev.nimsum.job.verify.report;

/**
 * One failure, laid out so that it can be traced on paper. Each text is cut to fit on a screen.
 *
 * @param input the solver's input, or for stored answers the position and its place
 * @param grid its boards, row by row, unless it has none or the input shows them so
 * @param why the reasons for the expected answer
 * @param stored what files keep of the evidence that is {@code shown} on the terminal
 */
public record Finding(
    String title,
    String input,
    String grid,
    String expected,
    String why,
    Evidence shown,
    Evidence stored) {
  /**
   * The texts that may hold a secret of the solver's command.
   *
   * @param repeat a command that shows the failure, or our answer, again; or empty
   */
  public record Evidence(String actual, String detail, String repeat) {
    public Evidence {
      actual = actual.isBlank() ? "(nothing)" : Markup.excerpt(actual);
    }
  }

  public Finding {
    input = Markup.excerpt(input);
    grid = Markup.excerpt(grid);
    expected = Markup.excerpt(expected);
    why = Markup.excerpt(why);
  }

  /** For a failure whose cause is not in the game. */
  public Finding withoutReasons() {
    return new Finding(title, input, grid, expected, "", shown, stored);
  }
}
