package dev.nimsum.game;

import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.play.Game;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The rule files in jobs/examples/games. */
public final class Gallery {
  private Gallery() {}

  public static Path path(String name) {
    return Path.of("jobs/examples/games", name + ".rules");
  }

  public static RuleFile file(String name) {
    try {
      return RuleFile.compile(name, Files.readString(path(name)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The game of {@code NAME} or {@code NAME:PARAMS}. */
  public static Game game(String variant) {
    String name = variant.split(":", -1)[0];
    return new Rulebook(UserRules.NONE.withGame(name, file(name))).find(variant, null);
  }
}
