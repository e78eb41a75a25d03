package dev.nimsum.commit.mode;

import dev.nimsum.error.Message;
import dev.nimsum.read.Piece;
import java.util.Map;
import java.util.Set;

/**
 * What a run leaves unread.
 *
 * @param earlierExitCode of the last run that brought a skipped piece
 * @param refusals for each piece of which the result holds some rows, why it cannot be added
 * @param skipsMended whether a reject that has been mended already is left out too
 */
public record Intake(
    Set<Piece> skipped, int earlierExitCode, Map<Piece, Message> refusals, boolean skipsMended) {
  static final Intake EVERYTHING = new Intake(Set.of(), 0, Map.of(), false);
}
