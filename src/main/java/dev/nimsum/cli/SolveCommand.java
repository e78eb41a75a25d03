package dev.nimsum.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.judge.CaseReader;
import dev.nimsum.format.judge.InputLayout;
import dev.nimsum.format.judge.JsonPrinter;
import dev.nimsum.format.judge.Protocols;
import dev.nimsum.format.judge.WinnerWords;
import dev.nimsum.game.Game;
import dev.nimsum.game.Label;
import dev.nimsum.game.LabelColumn;
import dev.nimsum.game.Move;
import dev.nimsum.game.Moves;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.position.PileBuffer;
import dev.nimsum.position.PileText;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "solve",
    description = "Solves one position and says why, or answers a judge's input. Starts no Spark.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimsum solve nim 3 4 5",
      "  nimsum solve kayles 1000000000000000000 7 --json",
      "  nimsum solve subtraction --protocol single-set --words Yes,No < case.in"
    })
final class SolveCommand implements Callable<Integer> {
  private static final List<LabelColumn> COLUMNS = LabelColumn.standalone(Moves.ONE);

  @Spec private CommandSpec spec;
  @Mixin private RuleOptions rules;

  @Parameters(index = "0", paramLabel = "VARIANT", description = "A name, or name:params.")
  private String variant;

  @Parameters(
      index = "1..*",
      paramLabel = "PILE",
      description = "The piles; none is a position too.")
  private List<String> piles = new ArrayList<>();

  @Option(names = "--json", description = "Prints one JSON object.")
  private boolean json;

  @Option(
      names = "--protocol",
      paramLabel = "NAME",
      description =
          "Answers the cases on standard input: single, single-set, cases, cases-set, values,"
              + " lines or jsonl.")
  private @Nullable String protocol;

  @Option(
      names = "--words",
      paramLabel = "FIRST,SECOND",
      description = "How --protocol spells the winners (default: first,second).")
  private @Nullable String words;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    try {
      if (protocol != null) {
        answerCases(Protocols.named(protocol), out);
      } else if (words != null) {
        throw new UsageException("--words goes with --protocol; add that, or leave it out");
      } else {
        Label label = Label.of(rules.rulebook().find(variant, null), readPiles(), 1);
        out.println(json ? asJson(label) : asText(label));
      }
    } finally {
      out.flush();
    }
    return 0;
  }

  private static String asText(Label label) {
    Game game = label.game();
    long[] piles = label.piles();
    String move = game.hasMoves() ? "none" : "none until the other player has pointed";
    if (LabelColumn.MOVE.of(label) instanceof String found) {
      move = found + " (" + game.describe(piles, Objects.requireNonNull(Move.parse(found))) + ")";
    }
    return ("winner: " + label.winner())
        + (label.hasGrundy() ? "\ngrundy: " + label.grundy() : "")
        + ("\nmove:   " + move)
        + ("\nwhy:    " + String.join("\n        ", game.explain(piles)));
  }

  private static String asJson(Label label) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("variant", label.game().variant());
    fields.put("params", label.game().params());
    fields.put("piles", Arrays.stream(label.piles()).boxed().toList());
    putColumns(label, WinnerWords.of(null), fields);
    fields.put("why", label.game().explain(label.piles()));
    return JsonPrinter.write(fields);
  }

  private static Map<String, @Nullable Object> putColumns(
      Label label, WinnerWords spelling, Map<String, @Nullable Object> fields) {
    COLUMNS.forEach(column -> fields.put(column.columnName(), column.of(label)));
    fields.put(LabelColumn.WINNER.columnName(), spelling.word(label.firstWins()));
    return fields;
  }

  private long[] readPiles() {
    PileBuffer buffer = new PileBuffer();
    if (!piles.isEmpty()) {
      byte[] text = String.join(" ", piles).getBytes(UTF_8);
      new PileText(null).parseList(text, 0, text.length, buffer);
    }
    return buffer.toArray();
  }

  private void answerCases(InputLayout layout, PrintWriter out) throws IOException {
    if (!piles.isEmpty() || json) {
      throw new UsageException(
          "--protocol reads the piles from standard input and sets the form of the answers;"
              + " leave out "
              + (json ? "--json" : Rejection.quote(String.join(" ", piles))));
    }
    Rulebook rulebook = rules.rulebook();
    if (!layout.listsSet() && !layout.isJson()) {
      // A mistyped variant is reported before any wait for input.
      rulebook.find(variant, null);
    }
    WinnerWords spelling = WinnerWords.of(words);
    CaseReader cases = new CaseReader(layout, System.in, out);
    Label label = new Label();
    Map<String, @Nullable Object> answer = new LinkedHashMap<>();
    try {
      cases.forEachCase(
          () -> {
            Game game =
                rulebook.find(Objects.requireNonNullElse(cases.variant(), variant), cases.params());
            label.at(game, cases.piles().piles(), 0, cases.piles().size());
            out.write(
                layout.isJson()
                    ? JsonPrinter.write(putColumns(label.solve(1), spelling, answer))
                    : spelling.word(label.solve(0).firstWins()));
            out.write('\n');
          });
    } catch (Rejection rejection) {
      throw new UsageException(cases.place() + ": " + rejection.getMessage(), rejection);
    }
  }
}
