package dev.nimsum.cli.solve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.cli.options.MoveOptions;
import dev.nimsum.cli.process.StandardStreams;
import dev.nimsum.error.Message;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UserError;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.file.RuleWatch;
import dev.nimsum.job.run.ExitCode;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.play.Game;
import dev.nimsum.play.Grade;
import dev.nimsum.play.Label;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.protocol.json.JsonPrinter;
import dev.nimsum.protocol.json.Keywords;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.solve.search.SearchProgress;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The process behind Python's {@code nimsum.solve}. Each {@link PythonRequest} brings its own
 * options, so one process serves all calls. That is why this is not part of the public {@code
 * jsonl}, whose requests must not be able to bring rules, which are code.
 *
 * <p>It prints {@code ready}, and then answers each request with a line of JSON: the {@code names}
 * of the columns, the {@code cells} row after row, and an {@code error} if the position after the
 * last row is bad. If the options are bad, the error stands alone.
 */
final class PythonServer {
  /** The system property that asks for this server, and holds the id of Python's process. */
  static final String CALLER = "nimsum.python.pid";

  private static final long NANOS_BETWEEN_LOOKS = Duration.ofMillis(500).toNanos();
  private static final WinnerWords WORDS = WinnerWords.of(null);

  private static final Wording WORDING =
      Keywords.wording(
          EnumSet.of(
              Setting.ADD,
              Setting.GAME,
              Setting.GRAPH,
              Setting.MAX_POSITIONS,
              Setting.MAX_TABLE,
              Setting.MOVES,
              Setting.NO_GRUNDY,
              Setting.VARIANT));

  private final Writer out;
  private final PileBuffer piles = new PileBuffer();

  /** By their slots. Python decides which to replace. */
  private final Map<Long, Rulebook> rulebooks = new HashMap<>();

  PythonServer(Writer out) {
    this.out = out;
  }

  /** Serves standard input to its end, and returns the exit code. */
  static int serve(long caller) throws IOException {
    // Whatever else prints in this JVM must not get among the answers.
    System.setOut(System.err);
    StandardStreams terminal = new StandardStreams();
    SearchProgress.reportThrough(terminal::note);
    endWith(caller);
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8))) {
      new PythonServer(out).answerAll(System.in);
      return 0;
    } catch (OutOfMemoryError e) {
      terminal.note("out of memory. Set JDK_JAVA_OPTIONS=-Xmx4g, or more, in os.environ");
      return ExitCode.FAILED.number();
    }
  }

  /** The end of the input is not enough, since a search may go on for hours without reading. */
  private static void endWith(long caller) {
    Thread watch =
        new Thread(
            () -> {
              while (descendsFrom(caller)) {
                LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
              }
              Runtime.getRuntime().halt(ExitCode.FAILED.number());
            },
            "nimsum-caller-watch");
    watch.setDaemon(true);
    // Python sends nothing before this process is ready, so if it is gone, the input just ends.
    if (descendsFrom(caller)) {
      watch.start();
    }
  }

  /** A script that stands in for {@code java} may be in between. */
  private static boolean descendsFrom(long caller) {
    try {
      Optional<ProcessHandle> process = ProcessHandle.current().parent();
      while (process.isPresent() && process.get().pid() != caller) {
        process = process.get().parent();
      }
      return process.isPresent();
    } catch (OutOfMemoryError e) {
      // Whoever took the memory will meet this too, and say so.
      return true;
    }
  }

  void answerAll(InputStream input) throws IOException {
    out.write("ready\n");
    out.flush();
    Iterator<PythonRequest> requests = PythonRequest.allOf(input);
    while (requests.hasNext()) {
      out.write('{');
      try {
        answer(requests.next());
      } catch (UserError error) {
        out.write("\"error\": " + JsonPrinter.write(error.message().in(WORDING)));
      }
      out.write("}\n");
      out.flush();
    }
  }

  /** Each row is written at once, since together they may not fit in memory. */
  private void answer(PythonRequest request) throws IOException {
    MoveOptions options = request.options();
    SolvePrinter printer = new SolvePrinter(options, Scrutiny.EVERY_ROW, column -> true);
    Rulebook rulebook = rulebookOf(request);
    List<String> columns = printer.names();
    List<String> names = new ArrayList<>(columns);
    if (request.hasMoves()) {
      names.add("grade");
    }
    out.write("\"names\": " + JsonPrinter.write(names) + ", \"cells\": [");
    List<@Nullable Object> row = new ArrayList<>();
    try {
      for (int index = 0; index < request.size(); index++) {
        Game game = request.game(index, rulebook);
        request.readPosition(index, game, piles);
        Label label = printer.solve(game, piles.piles(), piles.size());
        Map<String, @Nullable Object> fields = printer.fields(WORDS);
        row.clear();
        columns.forEach(name -> row.add(fields.get(name)));
        if (request.hasMoves()) {
          Grade grade = Oracle.grade(label, request.move(index, game));
          row.add(grade == null ? Verdict.MALFORMED_OUTPUT.code() : grade.code());
        }
        out.write(index == 0 ? "" : ",");
        // With no brackets, since a list for each row would keep Python's collector busy.
        String cells = JsonPrinter.write(row);
        out.write(cells, 1, cells.length() - 2);
      }
    } catch (UserError error) {
      out.write("], ");
      throw error;
    }
    out.write(']');
  }

  private Rulebook rulebookOf(PythonRequest request) {
    Rulebook brought = request.rulebook();
    if (brought != null) {
      if (brought.hasRuleFiles()) {
        RuleWatch.warnThrough(warning -> new StandardStreams().warn(Message.of("%s", warning)));
      }
      rulebooks.put(request.slot(), brought);
    }
    return Objects.requireNonNull(rulebooks.get(request.slot()));
  }
}
