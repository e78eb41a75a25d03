package dev.nimsum.cli.solve;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Grade;
import dev.nimsum.game.Label;
import dev.nimsum.game.Move;
import dev.nimsum.game.Scrutiny;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.InputLayout;
import dev.nimsum.protocol.JsonPrinter;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Answers the cases on standard input, each as soon as it has arrived. */
record Oracle(
    Rulebook rulebook,
    VariantTemplate variant,
    InputLayout layout,
    AnswerFormat format,
    SolvePrinter printer) {
  void answerAll(InputStream input, PrintWriter out) throws IOException {
    if (!layout.listsSet()
        && !layout.isJson()
        && !(hasColumns()
            && layout.columns().stream()
                .map(ColumnChoices::fold)
                .toList()
                .containsAll(variant.names()))) {
      // A mistyped variant is reported before any wait for input.
      try {
        rulebook.find(variant.text(), null);
      } catch (Rejection rejection) {
        throw new UsageException(rejection.getMessage() + variant.hint(), rejection);
      }
    }
    CaseReader cases = new CaseReader(layout, "standard input", input, out);
    if (layout.isJson()) {
      answerRequests(cases, out);
    } else {
      answerCases(cases, out);
    }
  }

  private boolean hasColumns() {
    return !variant.names().isEmpty();
  }

  private void answerCases(CaseReader cases, PrintWriter out) throws IOException {
    boolean hasColumns = hasColumns();
    boolean endsLines = format.joint(false).equals("\n");
    try {
      while (cases.next()) {
        Map<String, long[]> columns =
            hasColumns
                ? layout.columns().stream()
                    .collect(Collectors.toMap(ColumnChoices::fold, cases::column))
                : Map.of();
        Label label = solve(hasColumns ? variant.fill(columns) : variant.text(), cases);
        out.write(endsLines || cases.caseNumber() == 1 ? "" : format.joint(cases.startsGroup()));
        out.write(format.write(label, cases.caseNumber()));
        out.write(endsLines ? "\n" : "");
      }
      out.write(endsLines || cases.caseNumber() == 0 ? "" : "\n");
    } catch (Rejection rejection) {
      throw new UsageException(cases.place() + ": " + rejection.getMessage(), rejection);
    }
  }

  private Label solve(String name, CaseReader cases) {
    return printer.solve(
        rulebook.find(name, cases.params()),
        cases.piles().piles(),
        cases.piles().size(),
        Scrutiny.EVERY_ROW);
  }

  /** A bad request gets an error for its answer, and fails the command only at the end. */
  private void answerRequests(CaseReader cases, PrintWriter out) throws IOException {
    String firstError = null;
    while (true) {
      Map<String, @Nullable Object> answer = new LinkedHashMap<>();
      try {
        if (!cases.next()) {
          break;
        }
        Label label = solve(Objects.requireNonNullElse(cases.variant(), variant.text()), cases);
        answer = printer.fields(format.words());
        if (cases.field("move") != null) {
          answer.put("grade", grade(label, String.valueOf(cases.field("move"))));
        }
      } catch (Rejection | UsageException failure) {
        String error =
            (failure instanceof Rejection ? cases.place() + ": " : "") + failure.getMessage();
        answer = Collections.singletonMap("error", error);
        firstError = Objects.requireNonNullElse(firstError, error);
      }
      out.write(JsonPrinter.write(answer));
      out.write('\n');
      // Requests that are waiting may take long, and this answer must not wait with them.
      out.flush();
    }
    if (firstError != null) {
      throw new UsageException(firstError);
    }
  }

  private static String grade(Label label, String text) {
    if (!label.game().hasMoves()) {
      throw new Rejection(
          Reason.UNGRADABLE,
          "in " + label.game() + ", first has no move to name; leave the move out");
    }
    Move move = Move.parse(text);
    if (move == null && !Grader.isNone(text) && !Move.isWellFormed(text)) {
      throw new Rejection(
          Reason.UNGRADABLE,
          "the move "
              + Rejection.quote(text)
              + " cannot be read; expected PILE:LEFT, or the piles after it as a list");
    }
    Grade grade =
        move == null && !Grader.isNone(text)
            ? Grade.ILLEGAL
            : label.game().grade(label.piles(), move);
    return grade.name().toLowerCase(Locale.ROOT);
  }
}
