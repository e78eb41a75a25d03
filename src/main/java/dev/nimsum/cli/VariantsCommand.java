package dev.nimsum.cli;

import dev.nimsum.game.catalog.Variant;
import dev.nimsum.game.catalog.Variants;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "variants", description = "Lists every variant with its rule and its limits.")
final class VariantsCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    for (Variant variant : new Variants().all()) {
      out.printf("%s%n    %s%n    limits: %s%n", variant.usage(), variant.rule(), variant.limits());
    }
    out.flush();
    return 0;
  }
}
