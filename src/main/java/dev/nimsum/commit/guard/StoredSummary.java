package dev.nimsum.commit.guard;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.batch.Json;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;

/** A summary in a file. It has no fields if the file is missing or is not JSON. */
public record StoredSummary(StoredPath file, JsonNode fields) {
  public static StoredSummary read(StoredPath file) throws IOException {
    if (file.exists() && !file.isFolder()) {
      try (InputStream in = file.open()) {
        return new StoredSummary(file, Json.MAPPER.readTree(in));
      } catch (JsonProcessingException e) {
        // Then nimsum did not write it.
      }
    }
    return new StoredSummary(file, Json.MAPPER.missingNode());
  }

  public boolean isFromNimsum() {
    return fields.has("format_version") && fields.has("run_id");
  }

  public boolean isFromVerify() {
    return fields.path("command").asText().equals("verify");
  }

  /**
   * The run that wrote it. The time of the file stands for its start, which not all summaries have.
   */
  public RunName run() throws IOException {
    return new RunName(
        fields.path("run_id").asText(),
        null,
        Instant.ofEpochMilli(file.fileSystem().getFileStatus(file.path()).getModificationTime()));
  }

  /** Throws if an earlier attempt of this run wrote it. A mere failure is worth another try. */
  public void checkNotFrom(RunName run) throws IOException {
    if (fields.path(RunName.APPLICATION_FIELD).asText().equals(run.application())
        && !fields.path("status").asText().equals("failed")) {
      throw new AlreadyDone(file.read(), fields.path("exit_code").asInt());
    }
  }
}
