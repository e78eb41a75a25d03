package dev.nimsum.cli.options;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.Variant;
import dev.nimsum.protocol.InputLayout;
import dev.nimsum.protocol.Protocols;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How cases stand in a judge's input. */
@Heading("A judge's format")
public final class LayoutOptions {
  @Option(
      names = "--layout",
      paramLabel = "TEXT",
      description = "The input of a judge, such as 't / {n / pile*n}*t'.")
  @Nullable String text;

  @Option(
      names = "--protocol",
      paramLabel = "NAME",
      description =
          "A layout by name: single, single-set, cases, cases-set, values, lines or jsonl.")
  public @Nullable String protocol;

  /** Null if neither is given. */
  public @Nullable InputLayout layout() {
    if (text != null && protocol != null) {
      throw new UsageException("give either --layout or --protocol, not both");
    }
    return text != null
        ? InputLayout.parse(text)
        : protocol != null ? Protocols.named(protocol) : null;
  }

  /** The {@code user} is the option that needs it. */
  public InputLayout required(String user) {
    InputLayout layout = layout();
    if (layout == null) {
      throw new UsageException(
          user + " needs --layout TEXT or --protocol NAME; the protocols are " + Protocols.NAMES);
    }
    return layout;
  }

  /**
   * Returns the rulebook, unless the layout could misread the parts of a variant. If none is named,
   * rows may name any game of a rule file.
   */
  public Rulebook checked(Rulebook rulebook, List<String> variants) {
    InputLayout layout = layout();
    boolean areKnown =
        !variants.isEmpty() && variants.stream().allMatch(name -> rulebook.partWidth(name) > 0);
    for (String variant :
        areKnown ? variants : rulebook.variants().stream().map(Variant::name).toList()) {
      int width = rulebook.partWidth(variant);
      if (layout != null && (areKnown || width > 1)) {
        layout.checkParts(variant, width);
      }
    }
    return rulebook;
  }
}
