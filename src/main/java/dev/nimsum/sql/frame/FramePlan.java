package dev.nimsum.sql.frame;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.error.Message;
import dev.nimsum.error.UsageException;
import dev.nimsum.job.verify.stored.AnswerColumns;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.sql.row.GradeQuestion;
import dev.nimsum.sql.row.Question;
import dev.nimsum.sql.row.RowSource;
import dev.nimsum.sql.row.SharedRules;
import dev.nimsum.write.schema.UniqueNames;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.parquet.schema.Type;

/** The function that a request needs, and the columns that the result takes from it. */
final class FramePlan {
  private final FrameRequest request;
  private final FrameSteps steps;
  private final FrameInput input;
  private final Question question;

  /** Throws a {@link UsageException} for all that can be known to fail before a row is read. */
  FramePlan(FrameRequest request, SharedRules rules, int maxMoves, Consumer<Message> warn) {
    this.request = request;
    steps = new FrameSteps(request.names());
    ColumnChoices choices = request.choices(rules.rulebook());
    if (request.grades()) {
      AnswerColumns answers = request.answers();
      input = new FrameInput(request, rules, choices, answers.given());
      question = selectGrade(answers, warn);
    } else {
      input = new FrameInput(request, rules, choices, request.keptFields());
      question = new LabelSelection(request, input, steps).select(request.maxMoves(maxMoves), warn);
    }
    if (request.keepsRejects()) {
      steps.select(steps.cell(Question.REJECT_REASON), Question.REJECT_REASON);
    }
  }

  FrameFunction function() {
    String advice =
        request.isFromPython()
            ? "on_reject=\"keep\" keeps such a row, with its reject_reason."
            : "nimsum.try_winner gives null for such a row.";
    return new FrameFunction(
        request.grades() ? "grade" : "label",
        question,
        request.wording(),
        request.keepsRejects() ? null : advice);
  }

  /** As {@link FrameSteps#calling}, once the {@link #function} has a name in SQL. */
  List<Map<String, Object>> steps(String function) {
    return steps.calling(function, input.read());
  }

  /** The input's columns stay as they are. */
  private Question selectGrade(AnswerColumns answers, Consumer<Message> warn) {
    var unused = answers.places(input.schema(), RowSource.NAME);
    List<String> names = request.names();
    Set<String> added = new HashSet<>(Set.of(GradeQuestion.GRADE));
    if (request.keepsRejects()) {
      added.add(Question.REJECT_REASON);
    }
    List<Type> columns = names.stream().map(ColumnTypes::text).toList();
    UniqueNames unique =
        new UniqueNames(List.of(columns), added.stream().map(ColumnTypes::text).toList(), warn);
    for (int place = 0; place < names.size(); place++) {
      boolean isTaken = added.contains(ColumnChoices.fold(names.get(place)));
      steps.select(
          steps.input(place), isTaken ? unique.free(columns.get(place)) : names.get(place));
    }
    steps.select(steps.cell(GradeQuestion.GRADE), GradeQuestion.GRADE);
    return new GradeQuestion(input.source(), answers, request.words(), request.wording());
  }
}
