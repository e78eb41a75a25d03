package dev.nimsum.job.verify.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimsum.batch.Json;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.job.verify.speed.SolverTimes;
import dev.nimsum.job.verify.stats.Outcomes;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The positions that an earlier run got wrong, and the times of its solvers.
 *
 * @param fingerprints ascending, and complete up to the {@code ceiling}
 * @param outcomes null unless it graded columns of answers; earlier releases stored none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Baseline(
    String folder,
    long rowsChecked,
    long rowsWrong,
    long ceiling,
    long[] fingerprints,
    SolverTimes times,
    Outcomes.@Nullable Stored outcomes)
    implements Serializable {

  /** The file in which a run leaves this for later ones. */
  public static final String FILE = "_baseline.json";

  private static final int FORMAT_VERSION = 1;

  public static String write(Scoreboard scores, SolverTimes times, Outcomes.@Nullable Key pairedBy)
      throws IOException {
    ObjectNode json = Json.MAPPER.createObjectNode();
    json.put("format_version", FORMAT_VERSION);
    json.put("rows_checked", scores.total().checked());
    json.put("rows_wrong", scores.total().wrong());
    times.writeTo(json);
    json.put("ceiling", scores.failures.ceiling());
    json.putPOJO("fingerprints", scores.failures.sorted());
    if (pairedBy != null) {
      scores.outcomes.writeTo(json.putObject("outcomes"), pairedBy);
    }
    return Json.MAPPER.writeValueAsString(json);
  }

  public static Baseline read(String folder, InputStream input) throws IOException {
    Message damaged =
        Message.of("%s %s: %s is damaged; make that run again", Setting.BASELINE, folder, FILE);
    JsonNode json;
    try {
      json = Json.MAPPER.readTree(input);
    } catch (JsonProcessingException notJson) {
      throw Refusal.BAD_INPUT.because(damaged).causedBy(notJson);
    }
    int version = json.path("format_version").asInt();
    if (version > FORMAT_VERSION) {
      throw Refusal.BAD_INPUT.because(
          "%s %s has format_version %s, and this nimsum reads %s; use a newer one",
          Setting.BASELINE, folder, version, FORMAT_VERSION);
    }
    JsonNode list = json.path("fingerprints");
    SolverTimes times = SolverTimes.readFrom(json);
    Outcomes.Stored outcomes = Outcomes.readFrom(json.path("outcomes"));
    if (version < 1
        || (outcomes == null && json.has("outcomes"))
        || times == null
        || !list.isArray()
        || !json.path("ceiling").isIntegralNumber()) {
      throw Refusal.BAD_INPUT.because(damaged);
    }
    return new Baseline(
        folder,
        json.path("rows_checked").asLong(),
        json.path("rows_wrong").asLong(),
        json.path("ceiling").asLong(),
        IntStream.range(0, list.size()).mapToLong(i -> list.get(i).asLong()).sorted().toArray(),
        times,
        outcomes);
  }

  /** Negative if the position is not among the stored ones. */
  int indexOf(long fingerprint) {
    return fingerprint > ceiling ? -1 : Arrays.binarySearch(fingerprints, fingerprint);
  }
}
