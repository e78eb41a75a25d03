package dev.nimsum.game.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;
import dev.nimsum.play.Game;
import dev.nimsum.rules.Parts;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.Limits;
import dev.nimsum.solve.SolverChoice;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled rule file. It travels as bytecode, so only the driver needs a compiler. */
public final class RuleFile implements Serializable {
  private static final int LARGEST_FILE = 1 << 20;
  private static final int MOST_LINES = 128;

  private final String source;
  private final RuleCompiler.Compiled compiled;
  private final Parts parts;
  private final boolean hasBoards;
  private final boolean hasFormula;
  private final boolean hasLegalize;
  private final boolean hasAnswer;

  /** A class counts its steps on the meter of the thread that has loaded it. */
  private transient volatile @Nullable ThreadLocal<RuleClass> loaded;

  /** Threads may race for it, which costs only time. */
  private transient int boardsChecked;

  private RuleFile(String source, RuleCompiler.Compiled compiled) {
    this.source = source;
    this.compiled = compiled;
    RuleClass type = load();
    parts = type.parts();
    hasBoards = type.board() != null;
    hasFormula = type.formula() != null;
    hasLegalize = type.legalize() != null;
    hasAnswer = type.answer() != null;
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
      throw Refusal.BAD_RULES.because(
          "%s is no rule file; expected up to 1 MiB of Java in UTF-8", source);
    }
    return compile(source, code.replaceFirst("^\uFEFF", ""));
  }

  /** The same for text that is at hand. */
  public static RuleFile compile(String source, String code) {
    return new RuleFile(source, RuleCompiler.compile(source, code));
  }

  /** The numbers in a part; 1 if a position has no parts. */
  public int partWidth() {
    return parts.step();
  }

  /** Whether its positions are boards. */
  public boolean hasBoards() {
    return hasBoards;
  }

  /**
   * The lines of play on which the claims are tested for one more board. The first boards get many,
   * since there may be no later ones to show a fault.
   */
  int linesForNextBoard() {
    int rank = Math.min(MOST_LINES, boardsChecked + 1);
    boardsChecked = rank;
    return MOST_LINES / rank;
  }

  String source() {
    return source;
  }

  Parts parts() {
    return parts;
  }

  boolean hasLegalize() {
    return hasLegalize;
  }

  /** Whether it says what a problem wants printed for a position. */
  public boolean hasAnswer() {
    return hasAnswer;
  }

  /** The whole numbers that its text spells out, in ascending order. */
  List<Long> literals() {
    return compiled.literals();
  }

  /**
   * A class for one more instance. With static fields it is a new one, so that they are shared
   * neither by threads, nor by params, nor by a call and another that it leads to.
   */
  RuleClass classForInstance() {
    if (compiled.hasStatics()) {
      return load();
    }
    ThreadLocal<RuleClass> known = loaded;
    if (known == null) {
      known = new ThreadLocal<>();
      loaded = known;
    }
    if (known.get() == null) {
      known.set(load());
    }
    return known.get();
  }

  private RuleClass load() {
    return RuleClass.load(source, compiled.classes());
  }

  /** Whether the labels of its normal play come from a formula. */
  public boolean hasFormula() {
    return hasFormula;
  }

  /**
   * Its game with these params.
   *
   * @throws UsageException if its formula disagrees with its rules
   */
  public Game game(String name, long[] params, Limits limits) {
    RuleCalls calls = new RuleCalls(this, name, params, limits.maxPositions());
    Ruleset rules = hasBoards ? new FileBoards(calls.runner(), this) : FileRules.of(calls);
    GameSpec spec = new GameSpec(name, calls.params(), rules, limits);
    return new Game(hasFormula ? new FileFormula(spec, calls) : SolverChoice.general(spec));
  }
}
