package dev.nimsum.write;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Json;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.text.json.JsonLinesWriter;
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

  private final TaskFiles files;
  private final RejectCounts counts;
  private final boolean failFast;
  private final @Nullable RejectKeys keys;
  private @Nullable JsonGenerator out;

  RejectFile(TaskFiles files, RejectCounts counts, boolean failFast, @Nullable RejectKeys keys) {
    this.keys = keys;
    this.files = files;
    this.counts = counts;
    this.failFast = failFast;
  }

  void write(Row row, Rejection rejection) throws IOException {
    if (failFast) {
      throw new UsageException(describe(row, rejection));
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
    out.writeStringField("message", rejection.getMessage());
    out.writeFieldName("row");
    out.writeRawValue(row.json());
    if (keys != null) {
      out.writeStringField("key", keys.keyOf(row));
    }
    out.writeEndObject();
    out.writeRaw('\n');
    counts.count(reason, () -> describe(row, rejection));
  }

  private static String describe(Row row, Rejection rejection) {
    return row.source() + ", " + row.position() + ": " + rejection.getMessage();
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      out.close();
    }
  }
}
