package dev.nimsum.game.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.Game;
import dev.nimsum.game.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A compiled rule file. It travels as bytecode, so only the driver needs a compiler. */
public final class RuleFile implements Serializable {
  private static final int LARGEST_FILE = 1 << 20;

  /** Rows may each have params of their own, and a check takes up to a second. */
  private static final int MOST_CHECKED_PARAMS = 32;

  private final String source;
  private final Map<String, byte[]> classes;

  /** The params for which the formula has passed its check. */
  private final Set<String> checked = new HashSet<>();

  private transient volatile @Nullable RuleClass loaded;

  private RuleFile(String source, Map<String, byte[]> classes) {
    this.source = source;
    this.classes = classes;
  }

  /**
   * Reads and compiles a file.
   *
   * @param source what messages call it
   * @throws UsageException if it does not compile, or defines no game
   */
  public static RuleFile read(String source, InputStream text) throws IOException {
    byte[] bytes = text.readNBytes(LARGEST_FILE + 1);
    String code = new String(bytes, UTF_8);
    if (bytes.length > LARGEST_FILE || code.indexOf(0) >= 0) {
      throw new UsageException(source + " is no rule file; expected up to 1 MiB of Java in UTF-8");
    }
    return compile(source, code.replaceFirst("^\uFEFF", ""));
  }

  /** The same for text that is at hand. */
  public static RuleFile compile(String source, String code) {
    RuleFile file = new RuleFile(source, RuleCompiler.compile(source, code));
    var unused = file.loaded();
    return file;
  }

  /** The numbers in a part; 1 if a position has no parts. */
  public int partWidth() {
    return Math.max(1, loaded().width());
  }

  String source() {
    return source;
  }

  RuleClass loaded() {
    RuleClass known = loaded;
    if (known == null) {
      known = RuleClass.load(source, classes);
      loaded = known;
    }
    return known;
  }

  /** Whether the labels of its normal play come from a formula. */
  public boolean hasFormula() {
    return loaded().formula() != null;
  }

  /**
   * Its game with these params.
   *
   * @throws UsageException if its formula disagrees with its rules
   */
  public Game game(String name, long[] params, Limits limits) {
    RuleCalls calls = new RuleCalls(this, name, params, limits.maxPositions());
    Game game = calls.width() == 1 ? new RulePartGame(calls, limits) : new RuleGame(calls);
    synchronized (this) {
      if (hasFormula()
          && checked.size() < MOST_CHECKED_PARAMS
          && !checked.contains(calls.toString())) {
        FormulaCheck.run(calls, game.form().ignoresZeros());
        checked.add(calls.toString());
      }
    }
    return game;
  }
}
