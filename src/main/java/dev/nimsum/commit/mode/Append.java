package dev.nimsum.commit.mode;

import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Overlap;
import dev.nimsum.commit.history.Recipe;
import dev.nimsum.commit.history.Request;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.error.UsageException;
import dev.nimsum.read.Piece;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds each piece of the input once, or each batch that the user names. */
record Append(@Override @Nullable String batchId) implements WriteMode {
  private static final String WAYS_OUT =
      "Use --mode replace to renew them or, if all rows of the input are new, name them with --batch-id";

  @Override
  public boolean removes() {
    return false;
  }

  @Override
  public Intake intake(History history, Request request) {
    if (batchId != null) {
      return history.loads().stream()
          .filter(load -> batchId.equals(load.batchId()))
          .map(load -> new Intake(Set.copyOf(request.pieces()), load.exitCode(), Map.of(), true))
          .findAny()
          .orElse(new Intake(Set.of(), 0, Map.of(), true));
    }
    Set<Piece> skipped = new HashSet<>();
    Map<Piece, String> refusals = new LinkedHashMap<>();
    int exitCode = 0;
    for (Overlap overlap : history.overlaps(request)) {
      if (overlap.load().recipe().hasRulesOf(request.recipe())) {
        String difference = overlap.difference(request);
        if (difference == null) {
          skipped.add(overlap.piece());
          exitCode = overlap.load().exitCode();
        } else {
          refusals.put(overlap.piece(), refusal(overlap, difference));
        }
      }
    }
    refusals.keySet().removeAll(skipped);
    return new Intake(skipped, exitCode, refusals, true);
  }

  /** Other rule files give other rows only to the variants that they define. */
  @Override
  public Scope replaces(Change change) {
    Recipe recipe = change.request().recipe();
    for (Overlap overlap :
        batchId == null ? change.history().overlaps(change.request()) : List.<Overlap>of()) {
      if (!overlap.load().recipe().hasRulesOf(recipe)
          && overlap.repeatsAnyOf(change.variants(), recipe)) {
        throw new UsageException(
            refusal(overlap, "its rules differ now, but not for all of its variants"));
      }
    }
    return Scope.NOTHING;
  }

  private static String refusal(Overlap overlap, String difference) {
    return "the output has rows of %s from the run %s, and %s. So appending could double them. %s"
        .formatted(overlap.piece().name(), overlap.load().run(), difference, WAYS_OUT);
  }

  @Override
  public String toString() {
    return "append";
  }
}
