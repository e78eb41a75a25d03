package dev.nimsum.cli;

import dev.nimsum.cli.syntax.Guide;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print a script that completes options in Bash and Zsh.",
    customSynopsis = "nimsum completion")
@Guide(
    examples =
        """
        Complete commands and options in this shell:
          source <(nimsum completion)
        """)
final class CompletionCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    out.print(AutoComplete.bash("nimsum", spec.root().commandLine()));
    out.flush();
    return 0;
  }
}
