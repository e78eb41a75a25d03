package dev.nimsum.game.catalog;

import dev.nimsum.play.Game;
import dev.nimsum.theory.GrundyTable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Recently used games, in bounded memory. There are two generations: when the young one has taken
 * in its share of bytes it becomes the old one, and what was not used meanwhile is dropped. Their
 * tables are bounded apart, by {@link dev.nimsum.theory.TableMemory}.
 */
final class GameCache {
  private static final int ENTRY_BYTES = 512;

  /** A row's variant and params as they were written. */
  record Key(String variant, @Nullable String params) {
    long characters() {
      return (long) variant.length() + (params == null ? 0 : params.length());
    }
  }

  private final long generationBytes;

  private long youngBytes;
  private volatile Map<Key, Game> young = new ConcurrentHashMap<>();
  private volatile Map<Key, Game> old = Map.of();

  GameCache(long generationBytes) {
    this.generationBytes = generationBytes;
  }

  @Nullable Game get(Key key) {
    Game game = young.get(key);
    if (game != null) {
      return game;
    }
    game = old.get(key);
    return game == null ? null : intern(key, game);
  }

  synchronized void clear() {
    young = new ConcurrentHashMap<>();
    old = Map.of();
    youngBytes = 0;
  }

  /** Stores a game under one spelling, and gives back the instance that all its spellings share. */
  synchronized Game intern(Key key, Game created) {
    if (youngBytes > generationBytes) {
      old = young;
      young = new ConcurrentHashMap<>();
      youngBytes = 0;
    }
    Key canonical = new Key(created.variant(), created.params());
    Game game = young.get(canonical);
    if (game == null) {
      game = old.getOrDefault(canonical, created);
      young.put(canonical, game);
      GrundyTable table = game.table();
      youngBytes += table == null ? 0 : table.bytesOfRules();
    }
    young.put(key, game);
    youngBytes += ENTRY_BYTES + 2 * key.characters() + canonical.characters();
    return game;
  }
}
