package dev.nimsum.protocol.json;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.play.Label;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.Expert;
import dev.nimsum.protocol.InputText;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.ProtocolName;
import dev.nimsum.protocol.Replies;
import dev.nimsum.protocol.Reply;
import dev.nimsum.protocol.SolverInput;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.rules.Boards;
import java.io.IOException;
import java.io.Writer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Each case is a line of JSON that names its game, and is answered at once by another. */
public record JsonLines(ProtocolName name, AnswerFormat format) implements Protocol, Capacity {
  /** How nimsum talks to a solver class, and keeps cases as rows. */
  public static final JsonLines USUAL =
      new JsonLines(new ProtocolName(Setting.PROTOCOL, "jsonl"), AnswerFormat.USUAL);

  private static final String EXPECTED = "expected one JSON object with a \"winner\" on each line";

  public JsonLines {
    if (!format.isPlain()) {
      Map.Entry<Setting, String> text = format.texts().entrySet().iterator().next();
      throw Refusal.BAD_SETTING.because(
          "in jsonl an answer is a JSON object; drop %s %s",
          text.getKey(), Rejection.quote(text.getValue()));
    }
  }

  @Override
  public SolverInput write(List<Case> cases) {
    StringBuilder text = new StringBuilder(64 * cases.size());
    Case rulesOf = null;
    String start = "";
    for (Case position : cases) {
      if (rulesOf == null || !position.listsRulesAs(rulesOf)) {
        rulesOf = position;
        start =
            "{\"variant\":"
                + JsonPrinter.quote(position.variant())
                + ",\"params\":"
                + JsonPrinter.quote(position.listedParams())
                + (position.isBoards() ? ",\"board\":" : ",\"piles\":[");
      }
      text.append(start);
      if (position.isBoards()) {
        text.append(JsonPrinter.quote(Boards.text(position.piles()))).append("}\n");
        continue;
      }
      for (int i = 0; i < position.piles().length; i++) {
        (i == 0 ? text : text.append(',')).append(position.piles()[i]);
      }
      text.append("]}\n");
    }
    return SolverInput.of(text.toString(), cases);
  }

  @Override
  public CaseReader read(InputText input) {
    return new JsonCases(name, input);
  }

  @Override
  public Capacity capacity() {
    return this;
  }

  @Override
  public boolean holdsBoards() {
    return true;
  }

  @Override
  public boolean tellsWidth() {
    return true;
  }

  @Override
  public boolean namesGame() {
    return true;
  }

  @Override
  public int sizeOfRules(Case position) {
    String params = position.listedParams();
    return params == null ? 0 : params.length() / 4;
  }

  @Override
  public Pace pace() {
    return Pace.LINE_BY_LINE;
  }

  @Override
  public String answer(Label label, long caseNumber, WinnerWords words) {
    return "{\"winner\":" + JsonPrinter.quote(words.word(label.firstWins())) + "}";
  }

  @Override
  public Replies replies(String output) {
    return Replies.ofLines(output, JsonLines::reply, Message.of(EXPECTED));
  }

  private static Reply reply(String line) {
    Map<String, @Nullable Object> fields =
        Objects.requireNonNullElse(JsonLine.parse(line), Map.of());
    if (fields.get("winner") instanceof String winner) {
      return new Reply.Parts(
          line,
          winner,
          Objects.toString(fields.get("grundy"), null),
          Objects.toString(fields.get("move"), null));
    }
    return fields.get("error") instanceof String why
        ? new Reply.Failed(line, why)
        : new Reply.Illegible(line, EXPECTED);
  }

  @Override
  public boolean hasOpenAnswers() {
    return true;
  }

  @Override
  public RowFormat rowFormat() {
    return new RowFormat("JSON", "jsonl");
  }

  /** A bad request gets an error for its answer, and is thrown only at the end. */
  @Override
  public void serve(InputText input, Expert expert, Writer out) throws IOException {
    JsonCases cases = new JsonCases(name, input);
    UsageException first = null;
    while (input.hasMore()) {
      Map<String, @Nullable Object> answer;
      try {
        answer = answerNext(cases, expert);
      } catch (UsageException failure) {
        answer = Collections.singletonMap("error", failure.message().in(expert.wording()));
        first = first == null ? failure : first;
      }
      out.write(JsonPrinter.write(answer));
      out.write('\n');
      // Requests that are waiting may take long, and this answer must not wait with them.
      out.flush();
    }
    if (first != null) {
      throw first;
    }
  }

  private Map<String, @Nullable Object> answerNext(JsonCases cases, Expert expert)
      throws IOException {
    try {
      cases.readLine();
      Label label = expert.solve(cases);
      Map<String, @Nullable Object> answer = expert.columns(format.words());
      String move = cases.move();
      if (move != null) {
        answer.put("grade", expert.grade(label, move));
      }
      return answer;
    } catch (Rejection rejection) {
      throw cases.refusal(rejection);
    }
  }
}
