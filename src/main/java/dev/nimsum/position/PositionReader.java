package dev.nimsum.position;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Schema;
import dev.nimsum.game.Game;
import dev.nimsum.game.catalog.Rulebook;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the positions of one task, a row at a time: {@link #bind} a batch, then {@link #read} each
 * row and use its slice of {@link #piles} before reading the next.
 */
public final class PositionReader {
  private final ColumnChoices choices;
  private final GameReader games;
  private final PileReader piles;
  private Map<Integer, Batch.Unreadable> unreadable = Map.of();
  private @Nullable Schema schema;
  private @Nullable Roles roles;

  public PositionReader(ColumnChoices choices, Rulebook rulebook) {
    this.choices = choices;
    games = new GameReader(rulebook, choices.variant());
    piles = new PileReader(choices.thousands());
  }

  public void bind(Batch batch) {
    if (roles == null || !batch.schema().equals(schema)) {
      schema = batch.schema();
      roles = Roles.find(schema, choices, batch.origin().source());
    }
    unreadable = batch.unreadable();
    games.bind(column(batch, roles.variant()), column(batch, roles.params()));
    piles.bind(batch.columns(), roles);
  }

  private static @Nullable Column column(Batch batch, int place) {
    return place == ColumnFinder.NONE ? null : batch.columns().get(place);
  }

  /**
   * Returns a row's game, and points the slice at its piles.
   *
   * @throws dev.nimsum.error.Rejection if the row holds no position
   */
  public Game read(int row) {
    Batch.Unreadable raw = unreadable.isEmpty() ? null : unreadable.get(row);
    if (raw != null) {
      throw raw.rejection();
    }
    Game game = games.read(row);
    piles.read(row, game);
    return game;
  }

  /** The params of a row's game, with a set in the order that the row has. */
  public @Nullable String paramsAsListed(int row, Game game) {
    return game.params() == null ? null : games.paramsAsListed(row);
  }

  public long[] piles() {
    return piles.piles;
  }

  public int from() {
    return piles.from;
  }

  public int to() {
    return piles.to;
  }
}
