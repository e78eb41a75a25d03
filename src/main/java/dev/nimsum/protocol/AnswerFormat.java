package dev.nimsum.protocol;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of a case's answer, which it writes and {@link AnswerScanner} reads. */
public final class AnswerFormat implements Serializable {
  private static final Message JUST_WINNERS =
      Message.of("expected one winner a case and nothing else")
          .hint("; %s names other spellings", Setting.WORDS);
  private static final String CASE = "{case}";
  private static final Pattern BRACES = Pattern.compile("\\{\\w*}");

  /** Just a winner, in any of the usual spellings. */
  public static final AnswerFormat USUAL =
      new AnswerFormat(WinnerWords.of(null), null, null, null, null);

  /** Text, and then the number of the case, a field or nothing. */
  record Piece(String text, boolean endsInCase, @Nullable LabelColumn field)
      implements Serializable {}

  final List<Piece> ifFirst;
  final List<Piece> ifSecond;

  /** What joins the answers of a group; null for a line end. */
  final @Nullable String separator;

  private final boolean isOwnIfFirst;
  private final boolean isOwnIfSecond;
  private final WinnerWords words;
  private final Map<Setting, String> texts = new LinkedHashMap<>();

  /** Any of the texts may be null, as its setting may be left out. */
  public AnswerFormat(
      WinnerWords words,
      @Nullable String both,
      @Nullable String ifFirst,
      @Nullable String ifSecond,
      @Nullable String separator) {
    this.words = words;
    this.separator = separator;
    String usual = Objects.requireNonNullElse(both, "{winner}");
    this.ifFirst = parse(Objects.requireNonNullElse(ifFirst, usual), words.word(true));
    this.ifSecond = parse(Objects.requireNonNullElse(ifSecond, usual), words.word(false));
    isOwnIfFirst = this.ifFirst.stream().anyMatch(piece -> piece.field == LabelColumn.ANSWER);
    isOwnIfSecond = this.ifSecond.stream().anyMatch(piece -> piece.field == LabelColumn.ANSWER);
    note(Setting.ANSWER_FORMAT, both);
    note(Setting.ANSWER_IF_FIRST, ifFirst);
    note(Setting.ANSWER_IF_SECOND, ifSecond);
    note(Setting.ANSWER_SEPARATOR, separator);
    if (this.ifFirst.equals(this.ifSecond)
        && this.ifFirst.stream().allMatch(piece -> piece.field == null)) {
      throw Refusal.BAD_SETTING.because(
          "the answer would be the same for every case; put {winner} or another field into its format");
    }
  }

  private void note(Setting setting, @Nullable String value) {
    if (value != null) {
      texts.put(setting, value);
    }
  }

  private static List<Piece> parse(String format, String winner) {
    if (format.replace('/', ' ').isBlank()) {
      throw Refusal.BAD_SETTING.because(
          "the format of an answer is empty; expected text such as 'Case {case}: {winner}'");
    }
    String text = format.strip().replaceAll(" */ *", "\n").strip();
    List<Piece> pieces = new ArrayList<>();
    int start = 0;
    for (MatchResult braces :
        BRACES
            .matcher(text)
            .results()
            .filter(found -> !found.group().equals("{winner}"))
            .toList()) {
      boolean isCase = braces.group().equals(CASE);
      pieces.add(
          new Piece(
              text.substring(start, braces.start()).replace("{winner}", winner),
              isCase,
              isCase ? null : field(braces.group(), format)));
      start = braces.end();
    }
    pieces.add(new Piece(text.substring(start).replace("{winner}", winner), false, null));
    return pieces;
  }

  private static LabelColumn field(String placeholder, String format) {
    List<LabelColumn> fields = LabelColumn.placeholders();
    List<String> known = fields.stream().map(LabelColumn::placeholder).toList();
    if (!known.contains(placeholder)) {
      throw Refusal.BAD_SETTING.because(
          "the format %s has %s; expected {winner}, {case}, %s",
          Rejection.quote(format), Rejection.quote(placeholder), String.join(", ", known));
    }
    return fields.get(known.indexOf(placeholder));
  }

  public WinnerWords words() {
    return words;
  }

  /** Whether an answer is just a winner, in any letter case and any of the {@link #words}. */
  public boolean isPlain() {
    return texts.isEmpty();
  }

  /** The settings that give it, apart from the words. */
  public Map<Setting, String> texts() {
    return texts;
  }

  /** Whether an answer has this field. */
  public boolean has(LabelColumn field) {
    return Stream.concat(ifFirst.stream(), ifSecond.stream())
        .anyMatch(piece -> piece.field == field);
  }

  /** The text that a case's right answer has for {@code {answer}}; empty if it has none. */
  public String ownText(Case position, Rulebook rulebook) {
    return hasOwnText(position) ? position.answer(rulebook) : "";
  }

  /**
   * The case with that text worked out, so that a rule file which fails on it does so before a
   * solver is run.
   *
   * @throws Rejection if the text needs a value that is past a limit
   */
  public Case prepared(Case position, Supplier<Game> game) {
    return position.knownAnswer() == null && hasOwnText(position)
        ? position.withAnswer(game.get())
        : position;
  }

  private boolean hasOwnText(Case position) {
    return position.firstWins() ? isOwnIfFirst : isOwnIfSecond;
  }

  /** Refuses what has no meaning in a game of boards, or could not be told from a board. */
  public void checkForBoards() {
    for (LabelColumn field :
        List.of(LabelColumn.MOVE_PILE, LabelColumn.MOVE_TAKE, LabelColumn.LEAST_TAKE)) {
      if (has(field)) {
        throw Refusal.BAD_SETTING.because(
            "%s has no meaning on a board; write {after} for the board after the move",
            field.placeholder());
      }
    }
    if (has(LabelColumn.AFTER)
        && (separator != null || !afterEndsLine(ifFirst) || !afterEndsLine(ifSecond))) {
      throw Refusal.BAD_SETTING.because(
          "a board may hold any sign, so {after} must end its line; put a / after it, and give no %s",
          Setting.ANSWER_SEPARATOR);
    }
  }

  private static boolean afterEndsLine(List<Piece> pieces) {
    return IntStream.range(1, pieces.size())
        .filter(i -> pieces.get(i - 1).field == LabelColumn.AFTER)
        .allMatch(
            i ->
                pieces.get(i).text.startsWith("\n")
                    || (pieces.get(i).text.isEmpty() && i == pieces.size() - 1));
  }

  Replies replies(String output, boolean ofBoards) {
    return isPlain()
        ? new SplitReplies(
            output,
            words.arePhrases(),
            word -> new Reply.Parts(word, word, null, null),
            JUST_WINNERS)
        : new AnswerScanner(this, output, ofBoards);
  }

  /** The right answer, with no line end after it. */
  String write(Label label, long caseNumber) {
    String text = write(label.firstWins(), caseNumber, field -> field.answer(label));
    boolean isOwn = label.firstWins() ? isOwnIfFirst : isOwnIfSecond;
    return isOwn && separator == null ? text.stripTrailing() : text;
  }

  /** An answer with these texts for its fields. */
  public String write(boolean firstWins, long caseNumber, Function<LabelColumn, String> fields) {
    StringBuilder text = new StringBuilder();
    for (Piece piece : firstWins ? ifFirst : ifSecond) {
      text.append(piece.text);
      if (piece.endsInCase) {
        text.append(caseNumber);
      } else if (piece.field != null) {
        text.append(fields.apply(piece.field));
      }
    }
    return text.toString();
  }

  /** Whether each answer starts a line. */
  public boolean startsLines() {
    return joint(false).equals("\n");
  }

  /** What stands between an answer and the one before it. */
  String joint(boolean startsGroup) {
    return startsGroup || separator == null ? "\n" : separator;
  }
}
