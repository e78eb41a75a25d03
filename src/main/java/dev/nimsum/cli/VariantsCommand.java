package dev.nimsum.cli;

import dev.nimsum.cli.options.RuleOptions;
import dev.nimsum.cli.process.OptionNames;
import dev.nimsum.cli.syntax.Guide;
import dev.nimsum.game.Variant;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "variants",
    description = "List the games, each with its rule and its limits.",
    customSynopsis = "nimsum variants [OPTIONS]")
@Guide(
    mainOptions = {"--game"},
    examples =
        """
        List the built-in games:
          nimsum variants
        Check a file of rules, and list its game too:
          nimsum variants --game chomp=chomp.rules
        """)
final class VariantsCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private RuleOptions rules;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    for (Variant variant : rules.rulebook().variants()) {
      out.printf(
          "%s%n    %s%n    limits: %s%n",
          variant.usage(), variant.rule(), variant.limits().in(OptionNames.INSTANCE));
    }
    out.printf(
        "misere-VARIANT%n  any of these, but who cannot move wins%n  limits: what a search of --max-positions reaches%n");
    out.flush();
    return 0;
  }
}
