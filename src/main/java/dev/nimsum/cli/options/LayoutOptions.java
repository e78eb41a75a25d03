package dev.nimsum.cli.options;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.error.Refusal;
import dev.nimsum.game.Variant;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.catalog.Protocols;
import dev.nimsum.protocol.layout.LayoutProtocol;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How cases stand in a judge's input. */
@Heading("A judge's format")
public final class LayoutOptions {
  @Option(
      names = "--layout",
      paramLabel = "TEXT",
      description =
          "The form of a judge's input, such as 't / {n / pile*n}*t': t cases, each a line with n and a line of n piles.")
  @Nullable String text;

  @Option(
      names = "--protocol",
      paramLabel = "NAME",
      completionCandidates = Names.class,
      description =
          "A usual form of input, by name, such as cases. The names are ${COMPLETION-CANDIDATES}.")
  public @Nullable String protocol;

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Protocols.NAMES.iterator();
    }
  }

  /** Null if neither is given. */
  public @Nullable Protocol protocol(AnswerFormat format) {
    return text != null
        ? LayoutProtocol.of(text, format)
        : protocol != null ? Protocols.named(protocol, format) : null;
  }

  /** What it has room for; if neither is given, any piles. */
  public Capacity capacity() {
    Protocol given = protocol(AnswerFormat.USUAL);
    return given == null ? Capacity.PILES_ALONE : given.capacity();
  }

  /** The {@code user} is the option that needs it. */
  public Protocol required(String user, AnswerFormat format) {
    Protocol given = protocol(format);
    if (given == null) {
      throw Refusal.BAD_SETTING.because(
          "%s needs --layout TEXT or --protocol NAME; the protocols are %s", user, Protocols.NAMES);
    }
    return given;
  }

  /** The same where that option has the value {@code judge}. */
  public Protocol ofTests(String option, AnswerFormat format) {
    Protocol given = required(option + " judge", format);
    Protocol.RowFormat rows = given.rowFormat();
    if (rows != null) {
      throw Refusal.BAD_SETTING.because(
          "cases in %s are rows already; use %s %s", rows.title(), option, rows.key());
    }
    return given;
  }

  /**
   * Returns the rulebook, unless the layout cannot hold a variant, or could misread its parts. If
   * none is named, rows may name any game of a rule file.
   */
  public Rulebook checked(Rulebook rulebook, List<String> variants) {
    Protocol given = protocol(AnswerFormat.USUAL);
    if (given == null) {
      return rulebook;
    }
    boolean areKnown =
        !variants.isEmpty() && variants.stream().allMatch(name -> rulebook.partWidth(name) > 0);
    for (String variant :
        areKnown ? variants : rulebook.variants().stream().map(Variant::name).toList()) {
      int width = rulebook.partWidth(variant);
      if (areKnown) {
        given.checkHolds(variant, rulebook.hasBoards(variant));
      }
      if (areKnown || width > 1) {
        given.capacity().checkParts(variant, width);
      }
    }
    return rulebook;
  }
}
