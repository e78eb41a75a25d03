package dev.nimsum.commit.mode;

import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Overlap;
import dev.nimsum.commit.history.Recipe;
import dev.nimsum.commit.history.Request;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.read.Piece;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds each piece of the input once, or each batch that the user names. */
record Append(@Override @Nullable String batchId) implements WriteMode {
  @Override
  public WriteMode withBatchId(@Nullable String id) {
    return new Append(id);
  }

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
    Map<Piece, Message> refusals = new LinkedHashMap<>();
    int exitCode = 0;
    for (Overlap overlap : history.overlaps(request)) {
      if (overlap.load().recipe().hasRulesOf(request.recipe())) {
        Message difference = overlap.difference(request);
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
        throw Refusal.RESULT_CONFLICT.because(
            refusal(overlap, Message.of("its rules differ now, but not for all of its variants")));
      }
    }
    return Scope.NOTHING;
  }

  private static Message refusal(Overlap overlap, Message difference) {
    return Message.of(
        "the output has rows of %s from the run %s, and %s. So appending could double them. Use %s replace to renew them or, if all rows of the input are new, name them with %s",
        overlap.piece().name(), overlap.load().run(), difference, Setting.MODE, Setting.BATCH_ID);
  }

  @Override
  public String toString() {
    return "append";
  }
}
