package dev.nimsum.job.verify.speed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each solver of a run needed for its rows. */
public record SolverTimes(RowDigest rows, List<Entry> solvers) implements Serializable {
  /** Of stored answers, and of the versions of nimsum that took no times. */
  public static final SolverTimes NONE = new SolverTimes(RowDigest.EMPTY, List.of());

  /** A solver that did not get through all rows has no {@code use}. */
  public record Entry(String name, @Nullable CpuUse use) implements Serializable {}

  /** Adds fields to a baseline. */
  public void writeTo(ObjectNode baseline) {
    if (solvers.isEmpty()) {
      return;
    }
    baseline.put("rows_timed", rows.rows());
    // As text, since tools that read numbers as doubles would round it.
    baseline.put("rows_digest", Long.toHexString(rows.sumOfHashes()));
    ArrayNode list = baseline.putArray("solvers");
    for (Entry solver : solvers) {
      ObjectNode fields = list.addObject().put("name", solver.name());
      if (solver.use() != null) {
        fields.put("cpu_seconds", solver.use().seconds()).put("starts", solver.use().starts());
      }
    }
  }

  /** Null if the fields are damaged. */
  public static @Nullable SolverTimes readFrom(JsonNode baseline) {
    if (!baseline.has("solvers")) {
      return NONE;
    }
    String digest = baseline.path("rows_digest").asText();
    if (!digest.matches("[0-9a-f]{1,16}") || !baseline.path("rows_timed").isIntegralNumber()) {
      return null;
    }
    List<Entry> solvers = new ArrayList<>();
    for (JsonNode fields : baseline.path("solvers")) {
      JsonNode seconds = fields.path("cpu_seconds");
      CpuUse use = new CpuUse(seconds.asDouble(-1), fields.path("starts").asLong());
      boolean isSound = Double.isFinite(use.seconds()) && use.seconds() >= 0 && use.starts() > 0;
      if (!fields.path("name").isTextual() || !(isSound || seconds.isMissingNode())) {
        return null;
      }
      solvers.add(new Entry(fields.path("name").asText(), isSound ? use : null));
    }
    long rows = baseline.path("rows_timed").asLong();
    return new SolverTimes(new RowDigest(rows, Long.parseUnsignedLong(digest, 16)), solvers);
  }

  /** The entry for one of the {@code names} of a later run. Two lone solvers always match. */
  @Nullable Entry match(String name, List<String> names) {
    return solvers.size() == 1 && names.size() == 1
        ? solvers.get(0)
        : solvers.stream().filter(solver -> solver.name().equals(name)).findFirst().orElse(null);
  }

  @Nullable CpuUse useOf(String name, List<String> names) {
    Entry entry = match(name, names);
    return entry == null ? null : entry.use();
  }
}
