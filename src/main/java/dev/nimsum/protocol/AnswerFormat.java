package dev.nimsum.protocol;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Label;
import dev.nimsum.game.catalog.Rulebook;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of a case's answer, which it writes and {@link AnswerScanner} reads. */
public final class AnswerFormat implements Serializable {
  private static final Pattern BRACES = Pattern.compile("\\{\\w*}");

  /** Text, and the field that follows it, if any. */
  record Piece(String text, @Nullable AnswerField field) implements Serializable {}

  final List<Piece> ifFirst;
  final List<Piece> ifSecond;

  /** What joins the answers of a group; null for a line end. */
  final @Nullable String separator;

  private final WinnerWords words;
  private final List<String> options = new ArrayList<>();

  /** Any of the texts may be null, as its option may be left out. */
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
    note("--answer-format=", both);
    note("--answer-if-first=", ifFirst);
    note("--answer-if-second=", ifSecond);
    note("--answer-separator=", separator);
    if (this.ifFirst.equals(this.ifSecond)
        && this.ifFirst.stream()
            .allMatch(piece -> piece.field == null || piece.field == AnswerField.CASE)) {
      throw new UsageException(
          "the answer would be the same for every case; put {winner} or another field into its format");
    }
  }

  /** Just a winner. */
  public static AnswerFormat of(WinnerWords words) {
    return new AnswerFormat(words, null, null, null, null);
  }

  private void note(String option, @Nullable String value) {
    if (value != null) {
      options.add(option + value);
    }
  }

  private static List<Piece> parse(String format, String winner) {
    if (format.replace('/', ' ').isBlank()) {
      throw new UsageException(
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
      AnswerField field =
          Stream.of(AnswerField.values())
              .filter(each -> each.placeholder().equals(braces.group()))
              .findFirst()
              .orElseThrow(
                  () ->
                      new UsageException(
                          "the format %s has %s; expected {winner}, %s"
                              .formatted(
                                  Rejection.quote(format),
                                  Rejection.quote(braces.group()),
                                  Stream.of(AnswerField.values())
                                      .map(AnswerField::placeholder)
                                      .collect(Collectors.joining(", ")))));
      pieces.add(
          new Piece(text.substring(start, braces.start()).replace("{winner}", winner), field));
      start = braces.end();
    }
    pieces.add(new Piece(text.substring(start).replace("{winner}", winner), null));
    return pieces;
  }

  public WinnerWords words() {
    return words;
  }

  /** Whether an answer is just a winner, in any letter case and any of the {@link #words}. */
  public boolean isPlain() {
    return options.isEmpty();
  }

  /** The options that give it, apart from the words. */
  public List<String> options() {
    return options;
  }

  /** The right answer, with no line end after it. */
  public String write(Label label, long caseNumber) {
    StringBuilder text = new StringBuilder();
    for (Piece piece : label.firstWins() ? ifFirst : ifSecond) {
      text.append(piece.text).append(piece.field == null ? "" : piece.field.of(label, caseNumber));
    }
    return text.toString();
  }

  /** What stands between an answer and the one before it. */
  public String joint(boolean startsGroup) {
    return startsGroup || separator == null ? "\n" : separator;
  }

  /** What a correct solver prints for an input. */
  public String write(CaseWriter.Text input, Rulebook rulebook) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < input.cases().size(); i++) {
      text.append(i == 0 ? "" : joint(input.groupStarts().get(i)))
          .append(write(input.cases().get(i).label(rulebook), i + 1L));
    }
    return text.append('\n').toString();
  }
}
