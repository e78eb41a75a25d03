package dev.nimsum.sql.row;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Wording;
import dev.nimsum.job.verify.stored.AnswerColumns;
import dev.nimsum.job.verify.stored.LoneAnswers;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.play.Grade;
import dev.nimsum.play.Label;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.read.FieldReader;
import dev.nimsum.read.sql.SingleRow;
import dev.nimsum.solve.Scrutiny;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Asks how good a row's own answer is, by the rules of the verify job: the verdict of a wrong one,
 * else the grade of its move, else {@code correct}.
 */
public record GradeQuestion(
    RowSource source, AnswerColumns answers, WinnerWords words, Wording wording)
    implements Question {
  public static final String GRADE = "grade";
  private static final StructType CELLS =
      new StructType().add(GRADE, DataTypes.StringType).add(REJECT_REASON, DataTypes.StringType);

  @Override
  public StructType cells() {
    return CELLS;
  }

  @Override
  public Function<InternalRow, @Nullable Object[]> answerer() {
    RowKernel rows = new RowKernel(source, BatchOfOne.forWinners(Scrutiny.EVERY_ROW));
    SingleRow batches = source.asBatches();
    FieldReader fields = new FieldReader(answers.given());
    LoneAnswers judge = new LoneAnswers(answers, words, source.rules().rulebook(), wording);
    return row -> {
      rows.solve(row);
      Label label = rows.label();
      Batch batch = fields.read(batches.asBatch(row));
      // As "no move", an answer that lacks its field of JSON would be right in a lost position.
      String grade =
          fields.absent() != null
              ? Verdict.MALFORMED_OUTPUT.code()
              : grade(judge.judge(batch, Case.of(label, label.game().params(), Map.of())));
      return new Object[] {UTF8String.fromString(grade), null};
    };
  }

  private static String grade(Judgement judgement) {
    Verdict verdict = judgement.verdict();
    Grade move = judgement.move();
    return verdict != null ? verdict.code() : move == null ? "correct" : move.code();
  }
}
