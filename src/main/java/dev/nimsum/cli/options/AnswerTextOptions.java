package dev.nimsum.cli.options;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.play.Game;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.WinnerWords;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a judge's output gives the answer to a case. */
@Heading("A judge's format")
public final class AnswerTextOptions {
  public static final List<String> TEXTS =
      List.of("--answer-format", "--answer-if-first", "--answer-if-second", "--answer-separator");

  @Option(
      names = "--words",
      paramLabel = "FIRST,SECOND",
      description = "How answers say that the first or the second player wins, such as Alice,Bob.")
  public @Nullable String words;

  @Option(
      names = "--answer-format",
      paramLabel = "TEXT",
      description =
          "The answer to one case, such as 'Case {case}: {winner}' (default: {winner}). {answer} is what a rule file's answer method returns.")
  @Nullable String both;

  @Option(
      names = "--answer-if-first",
      paramLabel = "TEXT",
      description =
          "The answer if the first player wins, such as 'Yes / {move_pile} {move_take}'. A / is a line end.")
  @Nullable String ifFirst;

  @Option(
      names = "--answer-if-second",
      paramLabel = "TEXT",
      description = "The answer if the second player wins.")
  @Nullable String ifSecond;

  @Option(
      names = "--answer-separator",
      paramLabel = "TEXT",
      description = "What joins the answers of a group (default: a line end).")
  @Nullable String separator;

  public AnswerFormat format() {
    return new AnswerFormat(WinnerWords.of(words), both, ifFirst, ifSecond, separator);
  }

  /** Refuses {@code {answer}} if one of the variants has none. */
  public void checkFor(Rulebook rulebook, List<String> variants) {
    for (String variant : variants) {
      if (format().has(LabelColumn.ANSWER) && rulebook.lacksAnswer(variant)) {
        throw Game.lacksAnswer(variant);
      }
    }
  }
}
