package dev.nimsum.cli.solve;

import dev.nimsum.cli.process.OptionNames;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.notation.BoardText;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.notation.WrittenMove;
import dev.nimsum.play.Game;
import dev.nimsum.play.Grade;
import dev.nimsum.play.Label;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.Expert;
import dev.nimsum.protocol.InputText;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.solve.Scrutiny;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers the cases on standard input, each as soon as it has arrived. */
final class Oracle implements Expert {
  private final Rulebook rulebook;
  private final VariantTemplate variant;
  private final Protocol protocol;
  private final SolvePrinter printer;

  /** For answers that have no place for the printer's columns. */
  private final BatchOfOne kernel;

  /** Those that a case brings for the variant, by their names in small letters. */
  private final Map<String, String> columns = new HashMap<>();

  Oracle(Rulebook rulebook, VariantTemplate variant, Protocol protocol, SolvePrinter printer) {
    this.rulebook = rulebook;
    this.variant = variant;
    this.protocol = protocol;
    this.printer = printer;
    kernel =
        protocol.format().has(LabelColumn.GRUNDY)
            ? new BatchOfOne(Scrutiny.EVERY_ROW)
            : BatchOfOne.forWinners(Scrutiny.EVERY_ROW);
    if (!variant.names().isEmpty()) {
      protocol.capacity().columns().forEach(name -> columns.put(ColumnChoices.fold(name), name));
    }
  }

  void answerAll(InputStream input, PrintWriter out) throws IOException {
    Capacity capacity = protocol.capacity();
    boolean isFilledIn = !columns.isEmpty() && columns.keySet().containsAll(variant.names());
    if (!capacity.listsSet() && !capacity.namesGame() && !isFilledIn) {
      // A mistyped variant is reported before any wait for input.
      try {
        rulebook.find(variant.text(), null);
      } catch (Rejection rejection) {
        throw Refusal.BAD_SETTING
            .because("%s%s", rejection.message(), variant.hint())
            .causedBy(rejection);
      }
    }
    protocol.serve(new InputText("standard input", input, out), this, out);
  }

  @Override
  public Label solve(CaseReader cases) {
    String name = cases.variant();
    Game game = rulebook.find(name == null ? variantOf(cases) : name, cases.params());
    PileBuffer piles = cases.piles();
    String board = cases.board();
    if (game.form().isBoards() != (board != null)) {
      throw cases.broken(
          (board == null ? "a board" : "piles") + " for " + game,
          board == null ? "numbers" : "a board");
    }
    if (board != null) {
      BoardText.parse(board, piles);
    }
    return protocol.hasOpenAnswers()
        ? printer.solve(game, piles.piles(), piles.size())
        : kernel.label(game, piles.piles(), 0, piles.size());
  }

  private String variantOf(CaseReader cases) {
    if (columns.isEmpty()) {
      return variant.text();
    }
    Map<String, long[]> numbers = new HashMap<>();
    columns.forEach((key, name) -> numbers.put(key, cases.column(name)));
    return variant.fill(numbers);
  }

  @Override
  public Map<String, @Nullable Object> columns(WinnerWords words) {
    return printer.fields(words);
  }

  @Override
  public Wording wording() {
    return OptionNames.INSTANCE;
  }

  @Override
  public String grade(Label label, String text) {
    boolean ofBoards = label.game().form().isBoards();
    Grade grade = grade(label, WrittenMove.read(text, ofBoards));
    if (grade == null) {
      throw new Rejection(
          Reason.UNGRADABLE,
          "the move "
              + Rejection.quote(text)
              + " cannot be read; expected "
              + (ofBoards ? "the board after it" : "PILE:LEFT, or the piles after it as a list"));
    }

    return grade.code();
  }

  /** Null if the move cannot be read. */
  static @Nullable Grade grade(Label label, WrittenMove move) {
    if (!label.game().hasMoves()) {
      throw new Rejection(
          Reason.UNGRADABLE,
          "in " + label.game() + ", first has no move to name; leave the move out");
    }
    return Grader.grade(label.game(), label.piles(), move);
  }
}
