package dev.nimsum.sql.frame;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.verify.stored.AnswerColumns;
import dev.nimsum.job.verify.stored.AnswerPattern;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Moves;
import dev.nimsum.notation.PileText;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.protocol.json.Keywords;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * What a client wants for a DataFrame: its {@code columns} with their {@code type} in Spark's JSON,
 * the {@code command}, and the job's options.
 *
 * @param wording that of the client
 */
record FrameRequest(Keywords keywords, Wording wording) {
  static final Wording PYTHON =
      Keywords.wording(
          EnumSet.of(
              Setting.ADD,
              Setting.AFTER_COLUMNS,
              Setting.ANSWER_COLUMN,
              Setting.ANSWER_PATTERN,
              Setting.GAME,
              Setting.GRAPH,
              Setting.GRUNDY_COLUMN,
              Setting.KEEP,
              Setting.MAX_POSITIONS,
              Setting.MAX_TABLE,
              Setting.MOVE_COLUMN,
              Setting.MOVE_PILE_COLUMN,
              Setting.MOVE_TAKE_COLUMN,
              Setting.MOVES,
              Setting.NO_GRUNDY,
              Setting.PARAMS_COLUMN,
              Setting.PILE_BASE,
              Setting.PILE_COLUMNS,
              Setting.PILES_COLUMN,
              Setting.THOUSANDS,
              Setting.THRESHOLD,
              Setting.VARIANT,
              Setting.VARIANT_COLUMN,
              Setting.WINNER_COLUMN,
              Setting.WORDS));

  /** Any other client is the Java API, which has only the catalog's settings. */
  static FrameRequest of(String json, Wording catalog) {
    Keywords keywords = Keywords.of(json);
    return new FrameRequest(keywords, "python".equals(keywords.text("client")) ? PYTHON : catalog);
  }

  boolean isFromPython() {
    return wording.equals(PYTHON);
  }

  boolean grades() {
    return "grade".equals(keywords.text("command"));
  }

  boolean keepsRejects() {
    return "keep".equals(keywords.text("on_reject"));
  }

  List<String> names() {
    return keywords.objects("columns").stream()
        .map(each -> each.get("name", String.class))
        .toList();
  }

  /**
   * Asked only of the columns that are read, since another's type may need the client's classes.
   */
  DataType type(int place) {
    return DataType.fromJson(keywords.objects("columns").get(place).get("type", String.class));
  }

  ColumnChoices choices(Rulebook rulebook) {
    exclude(Setting.VARIANT, Setting.VARIANT_COLUMN);
    exclude(Setting.PILES_COLUMN, Setting.PILE_COLUMNS);
    String mark = keywords.text("thousands");
    if (mark != null && mark.length() != 1) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s; expected one character", Setting.THOUSANDS, Rejection.quote(mark));
    }
    Character thousands = mark == null ? null : mark.charAt(0);
    var unused = new PileText(thousands);
    return new ColumnChoices(
            keywords.text("variant"),
            keywords.text("variant_column"),
            keywords.text("params_column"),
            keywords.text("piles_column"),
            keywords.texts("pile_columns"),
            thousands,
            false)
        .forGamesOf(rulebook);
  }

  /** Null for all. */
  @Nullable List<String> keep() {
    return keywords.find("keep", List.class) == null ? null : keywords.texts("keep");
  }

  List<String> keptFields() {
    return keywords.texts("keep").stream().filter(name -> name.contains(".")).toList();
  }

  List<LabelColumn> labels() {
    Moves moves = Objects.requireNonNullElse(keywords.moves(), Moves.NONE);
    return LabelColumn.with(moves, keywords.texts("add"), keywords.hasNoGrundy());
  }

  int maxMoves(int usual) {
    return Math.toIntExact(keywords.number("max_moves", usual));
  }

  AnswerColumns answers() {
    exclude(
        Setting.MOVE_COLUMN,
        Setting.MOVE_TAKE_COLUMN,
        Setting.AFTER_COLUMNS,
        Setting.ANSWER_COLUMN);
    exclude(Setting.WINNER_COLUMN, Setting.ANSWER_COLUMN);
    exclude(Setting.GRUNDY_COLUMN, Setting.ANSWER_COLUMN);
    String pattern = keywords.text("answer_pattern");
    Long base = keywords.find("pile_base", Long.class);
    AnswerColumns answers =
        new AnswerColumns(
            keywords.text("winner_column"),
            keywords.text("grundy_column"),
            keywords.text("move_column"),
            keywords.text("move_take_column"),
            keywords.text("move_pile_column"),
            base == null ? null : Math.toIntExact(base),
            keywords.texts("after_columns"),
            keywords.text("answer_column"),
            pattern == null ? null : new AnswerPattern(pattern),
            keywords.find("threshold", Double.class));
    if (answers.isEmpty()) {
      throw Refusal.BAD_SETTING.because(
          "name the column to grade with move, %s or %s",
          Setting.WINNER_COLUMN, Setting.ANSWER_COLUMN);
    }
    return answers;
  }

  WinnerWords words() {
    return WinnerWords.of(keywords.text("words"));
  }

  private void exclude(Setting... rivals) {
    List<Setting> given =
        Stream.of(rivals).filter(each -> keywords.fields().get(PYTHON.of(each)) != null).toList();
    if (given.size() > 1) {
      throw Refusal.BAD_SETTING.because(
          "%s and %s exclude each other; give one", given.get(0), given.get(1));
    }
  }
}
