package dev.nimsum.job.run;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.nimsum.write.RowCounts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a run says about itself in {@code _summary.json}, filled in as it goes. */
public final class Summary {
  private static final int FORMAT_VERSION = 1;

  private final String runId = UUID.randomUUID().toString();
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  public Summary(String command) {
    put("format_version", FORMAT_VERSION);
    put("run_id", runId);
    put("command", command);
    // A run that ends early still has every field that scripts rely on.
    end(ExitCode.FAILED);
    if (command.equals("label")) {
      new RowCounts().describe(this);
    }
    put("engine", null);
    put("job_seconds", 0.0);
  }

  public String runId() {
    return runId;
  }

  /** The value is null, text, a number, a boolean, or a list or map of such. */
  public void put(String name, @Nullable Object value) {
    fields.put(name, value);
  }

  public void end(ExitCode exit) {
    put("status", exit.status());
    put("exit_code", exit.number());
  }

  public byte[] toJson() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = new JsonFactory().createGenerator(bytes).useDefaultPrettyPrinter()) {
      write(fields, json);
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(String.valueOf(entry.getKey()));
        write(entry.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof List<?> list) {
      json.writeStartArray();
      for (Object item : list) {
        write(item, json);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }
}
