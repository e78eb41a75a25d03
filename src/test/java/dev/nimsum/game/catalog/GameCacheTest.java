package dev.nimsum.game.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.game.UserRules;
import dev.nimsum.play.Game;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("ReferenceEquality") // A cache is about which instance comes back.
class GameCacheTest {
  /** A generation has room for some twenty small entries. */
  private final GameCache cache = new GameCache(10_000);

  private static GameCache.Key key(String variant) {
    return new GameCache.Key(variant, null);
  }

  private void addOthers(int first, int count) {
    for (int most = first; most < first + count; most++) {
      cache.intern(key("moore:" + most), game("moore:" + most));
    }
  }

  @Test
  void allSpellingsShareTheFirstInstance() {
    Game first = game("nim");
    assertThat(cache.intern(key("NIM"), first)).isSameAs(first);
    assertThat(cache.intern(key("nim game"), game("nim"))).isSameAs(first);
    assertThat(List.of("NIM", "nim game", "nim")).allMatch(name -> cache.get(key(name)) == first);
    assertThat(cache.get(key("Nim"))).isNull();
  }

  @Test
  void keepsWhatIsUsedAndDropsWhatIsNot() {
    Game used = cache.intern(key("nim"), game("nim"));
    cache.intern(key("greedy"), game("greedy"));
    for (int round = 0; round < 10; round++) {
      addOthers(1 + 10 * round, 10);
      assertThat(cache.get(key("nim"))).isSameAs(used);
    }
    assertThat(cache.get(key("greedy"))).isNull();
  }

  @Test
  void aNewSpellingFindsAGameOfTheOldGeneration() {
    Game first = cache.intern(key("nim"), game("nim"));
    addOthers(1, 25);
    assertThat(cache.intern(key("NIM"), game("nim"))).isSameAs(first);
  }

  @Test
  void longSpellingsCountAgainstTheBound() {
    cache.intern(key("greedy"), game("greedy"));
    for (int spaces = 5000; spaces < 5003; spaces++) {
      cache.intern(key(" ".repeat(spaces) + "nim"), game("nim"));
    }
    assertThat(cache.get(key("greedy"))).isNull();
  }

  @Test
  void largeSetsCountAgainstTheBound() {
    cache.intern(key("greedy"), game("greedy"));
    for (int last = 5000; last < 5003; last++) {
      cache.intern(key("subtraction:1,3.." + last), game("subtraction:1,3.." + last));
    }
    assertThat(cache.get(key("greedy"))).isNull();
  }

  @Test
  void clearingDropsBothGenerations() {
    addOthers(1, 25);
    cache.clear();
    assertThat(cache.get(key("moore:1"))).isNull();
    assertThat(cache.get(key("moore:25"))).isNull();
  }

  @Test
  void threadsThatRaceGetOneInstance() {
    Set<Game> instances = Collections.newSetFromMap(new IdentityHashMap<>());
    instances.addAll(
        IntStream.range(0, 1000)
            .parallel()
            .mapToObj(i -> cache.intern(key("nim"), game("nim")))
            .toList());
    assertThat(instances).hasSize(1);
  }

  /** A new instance each time. */
  private static Game game(String name) {
    String[] halves = name.split(":", 2);
    return new Variants(Map.of())
        .named(halves[0])
        .factory()
        .apply(halves.length == 1 ? null : halves[1], UserRules.NONE);
  }
}
