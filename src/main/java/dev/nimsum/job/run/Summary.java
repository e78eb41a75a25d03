package dev.nimsum.job.run;

import dev.nimsum.batch.Json;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.error.Wording;
import dev.nimsum.storage.Credentials;
import dev.nimsum.write.RejectCounts;
import dev.nimsum.write.RowCounts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run says about itself in {@code _summary.json}, filled in as it goes. */
public final class Summary {
  private static final int FORMAT_VERSION = 1;

  /** Always of one length, so that it sorts as text. */
  private static final DateTimeFormatter START =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  private final RunName run;
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  /** The {@code application} is that of {@link RunName}. */
  public Summary(
      String command, List<String> arguments, Wording wording, @Nullable String application) {
    run = new RunName(application);
    put("format_version", FORMAT_VERSION);
    put("run_id", run.id());
    put("command", command);
    put("nimsum_version", Summary.class.getPackage().getImplementationVersion());
    put("started_at", START.format(run.started()));
    put("arguments", Credentials.outOfArguments(arguments, wording));
    put("inputs", List.of());
    // A run that ends early still has every field that scripts rely on.
    putExit(ExitCode.FAILED);
    if (command.equals("label")) {
      putCounts(new RowCounts());
    }
    put("engine", null);
    put("job_seconds", 0.0);
    if (application != null) {
      put(RunName.APPLICATION_FIELD, application);
    }
  }

  public RunName run() {
    return run;
  }

  public void put(String name, @Nullable Object value) {
    fields.put(name, value);
  }

  /** Each of the reasons says why one end of the job uses Spark SQL, or is null. */
  void putEngine(@Nullable String ofInput, @Nullable String ofOutput) {
    List<String> reasons =
        Stream.of(ofInput, ofOutput).filter(Objects::nonNull).distinct().toList();
    put("engine", reasons.isEmpty() ? "columnar" : "sql");
    if (!reasons.isEmpty()) {
      put("engine_reason", String.join(", and ", reasons));
    }
  }

  void putCounts(RowCounts counts) {
    put("rows_read", counts.read());
    put("rows_labeled", counts.labeled());
    putRejects(counts.rejects());
    put("variants", counts.variants());
    if (!counts.partitions().isEmpty()) {
      put("partitions", counts.partitions());
    }
  }

  public void putRejects(RejectCounts rejects) {
    put("rows_rejected", rejects.total());
    put("reject_reasons", rejects.byReason());
  }

  public void end(ExitCode exit, double seconds) {
    putExit(exit);
    put("job_seconds", seconds);
  }

  private void putExit(ExitCode exit) {
    put("status", exit.status());
    put("exit_code", exit.number());
  }

  public byte[] toJson() {
    try {
      return (Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(fields) + "\n")
          .getBytes(StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
