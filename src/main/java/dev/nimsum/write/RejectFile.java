package dev.nimsum.write;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Json;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Wording;
import dev.nimsum.format.text.json.JsonLinesWriter;
import dev.nimsum.monitor.TaskMeter;
import dev.nimsum.write.task.TaskFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** One task's rejected rows, as JSON Lines. The file exists only if there are any. */
public final class RejectFile implements Closeable {
  /** A row as it was read, apart from its batch. */
  public record Row(String source, String position, String json) implements Serializable {
    public static Row of(Batch batch, int row) {
      String json = JsonLinesWriter.row(batch, row);
      return new Row(batch.origin().source(), batch.origin().describe(row), json);
    }
  }

  /**
   * What a run does with its rejects.
   *
   * @param failFast whether the first one stops the job
   * @param keys null where rejects cannot be mended into their result
   */
  public record Handling(boolean failFast, @Nullable RejectKeys keys, Wording wording)
      implements Serializable {}

  private final TaskFiles files;
  private final RejectCounts counts;
  private final Handling handling;
  private @Nullable JsonGenerator out;

  RejectFile(TaskFiles files, RejectCounts counts, Handling handling) {
    this.files = files;
    this.counts = counts;
    this.handling = handling;
  }

  void write(Row row, Rejection rejection) throws IOException {
    if (handling.failFast()) {
      throw Refusal.BAD_INPUT.because(describe(row, rejection));
    }
    if (out == null) {
      out =
          Json.MAPPER.createGenerator(
              new OutputStreamWriter(
                  files.create(TaskFiles.REJECTS, ".jsonl"), StandardCharsets.UTF_8));
      out.setRootValueSeparator(null);
    }
    String reason = rejection.reason().code();
    out.writeStartObject();
    out.writeStringField("source", row.source());
    out.writeStringField("position", row.position());
    out.writeStringField("reason", reason);
    out.writeStringField("message", rejection.message().in(handling.wording()));
    out.writeFieldName("row");
    out.writeRawValue(row.json());
    if (handling.keys() != null) {
      out.writeStringField("key", handling.keys().keyOf(row));
    }
    out.writeEndObject();
    out.writeRaw('\n');
    TaskMeter.addWritten(1, 0);
    counts.count(reason, () -> describe(row, rejection));
  }

  private static Message describe(Row row, Rejection rejection) {
    return Message.of("%s, %s: %s", row.source(), row.position(), rejection.message());
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      out.close();
    }
  }
}
