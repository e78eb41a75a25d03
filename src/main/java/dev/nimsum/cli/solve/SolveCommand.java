package dev.nimsum.cli.solve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.cli.options.AnswerTextOptions;
import dev.nimsum.cli.options.LayoutOptions;
import dev.nimsum.cli.options.MoveOptions;
import dev.nimsum.cli.options.RuleOptions;
import dev.nimsum.cli.syntax.Guide;
import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.cli.syntax.Options;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.notation.BoardCell;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.notation.PileText;
import dev.nimsum.play.Game;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.solve.Scrutiny;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "solve",
    description = "Solve one position and say why, or answer a judge's input. It starts no Spark.",
    customSynopsis = "nimsum solve VARIANT [PILE... | BOARD] [OPTIONS]")
@Guide(
    mainOptions = {"--moves", "--json", "--protocol", "--game"},
    examples =
        """
        See who wins, with which move, and why:
          nimsum solve nim 3 4 5
        Get every winning move, for a script:
          nimsum solve kayles 1000000000000000000 7 --moves all --json
        Answer a judge's input, as a reference solver:
          nimsum solve nim --protocol cases --words Yes,No < cases.in
        Solve a game of your own:
          nimsum solve --game chomp=chomp.rules chomp 4 4 4
        """)
@Heading("Labels")
public final class SolveCommand implements Callable<Integer> {

  @Spec private CommandSpec spec;
  @Mixin private MoveOptions moves;
  @ArgGroup private final LayoutOptions judge = new LayoutOptions();
  @Mixin private AnswerTextOptions answerText;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "VARIANT",
      description = "The game, such as nim or subtraction:2,5. See nimsum variants.")
  private @Nullable String first;

  @Parameters(
      index = "1..*",
      paramLabel = "PILE",
      description =
          "The stones in each pile. With none, the position is empty. A game of boards takes a board such as '..#/...', or its rows; put -- before one that starts with a dash.")
  private List<String> piles = new ArrayList<>();

  @Heading("Games")
  @Option(
      names = "--variant",
      paramLabel = "V",
      description = "The same as VARIANT, so that a config file can name the game.")
  private @Nullable String named;

  @Mixin private RuleOptions rules;

  @Option(names = "--json", description = "Print one JSON object.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    Long python = Long.getLong(PythonServer.CALLER);
    if (python != null) {
      return PythonServer.serve(python);
    }
    moves.check();
    Rulebook rulebook = rules.rulebook();
    String variant = variant(rulebook);
    Protocol protocol = judge.protocol(AnswerFormat.USUAL);
    PrintWriter out = spec.commandLine().getOut();
    try {
      // A layout from a config file makes way for piles on the command line.
      if (protocol != null
          && (Options.isTyped(spec, option(protocol)) || (piles.isEmpty() && !json))) {
        if (!protocol.hasOpenAnswers()) {
          Options.refuseTyped(spec, List.of("--add"), "has no place in a judge's answer");
        }
        answerCases(rulebook, variant, option(protocol), out);
      } else if (Options.isTyped(spec, "--words")) {
        throw Refusal.BAD_SETTING.because(
            "--words goes with --protocol or --layout; add that, or leave it out");
      } else {
        Options.refuseTyped(spec, AnswerTextOptions.TEXTS, "goes with --protocol or --layout");
        SolvePrinter printer = new SolvePrinter(moves, Scrutiny.ONLY_ROW);
        Game game = rulebook.find(variant, null);
        long[] position = game.form().isBoards() ? readBoards() : readPiles(game);
        printer.solve(game, position, position.length);
        out.println(json ? printer.asJson() : printer.asText());
      }
    } finally {
      out.flush();
    }
    return 0;
  }

  private static String option(Protocol protocol) {
    return "--" + protocol.name().setting().key();
  }

  /** With {@code --variant}, the first word may be a pile, or a board if it is no game's name. */
  private String variant(Rulebook rulebook) {
    if (named != null
        && first != null
        && (first.matches("[\\[\\d].*")
            || (rulebook.hasBoards(named) && rulebook.partWidth(first) == 0))) {
      piles.add(0, first);
      return named;
    }
    String variant = first == null ? named : first;
    if (variant == null) {
      throw Refusal.BAD_SETTING.because("name the VARIANT, as in: solve nim 3 4 5");
    }
    return variant;
  }

  private long[] readBoards() {
    if (piles.isEmpty()) {
      throw Refusal.BAD_SETTING.because(
          "give the BOARD, as in '..#/...'; without quotes a shell drops one that starts with #");
    }
    if (piles.size() > 1 && piles.stream().allMatch(word -> word.matches("\\d+"))) {
      throw Refusal.BAD_SETTING.because(
          "%s is numbers, but the game is played on a board; write its cells, with / between rows",
          Rejection.quote(String.join(" ", piles)));
    }
    PileBuffer buffer = new PileBuffer();
    BoardCell.parse(piles.size() == 1 ? piles.get(0) : piles, buffer);
    return buffer.toArray();
  }

  private long[] readPiles(Game game) {
    PileBuffer buffer = new PileBuffer();
    if (!piles.isEmpty()) {
      String spelled = String.join(" ", piles);
      byte[] text = spelled.getBytes(UTF_8);
      try {
        new PileText(null).parseList(text, 0, text.length, buffer);
      } catch (Rejection rejection) {
        throw BoardCell.explain(rejection, spelled, game.variant());
      }
    }
    return buffer.toArray();
  }

  private void answerCases(Rulebook known, String variant, String option, PrintWriter out)
      throws IOException {
    if (!piles.isEmpty() || json) {
      throw Refusal.BAD_SETTING.because(
          "%s reads the positions from standard input and sets the form of the answers; leave out %s",
          option, json ? "--json" : Rejection.quote(String.join(" ", piles)));
    }
    Rulebook rulebook = judge.checked(known, List.of(variant));
    answerText.checkFor(rulebook, List.of(variant));
    new Oracle(
            rulebook,
            new VariantTemplate(variant),
            judge.required(option, answerText.format()),
            new SolvePrinter(moves, Scrutiny.EVERY_ROW))
        .answerAll(System.in, out);
  }
}
