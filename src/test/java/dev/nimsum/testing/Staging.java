package dev.nimsum.testing;

import dev.nimsum.commit.RejectPolicy;
import dev.nimsum.commit.StagedOutput;
import dev.nimsum.commit.Target;
import dev.nimsum.commit.WriteOptions;
import dev.nimsum.commit.mode.WriteMode;
import dev.nimsum.commit.rejects.RejectLimit;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.error.Terminal;
import dev.nimsum.format.parquet.Encodings;
import dev.nimsum.write.FormatOptions;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Begins outputs as a job does, for tests that write their own parts. */
public final class Staging {
  private static final Terminal SILENT =
      (Terminal)
          Proxy.newProxyInstance(
              Terminal.class.getClassLoader(),
              new Class<?>[] {Terminal.class},
              (terminal, method, arguments) -> null);

  private Staging() {}

  public static StagedOutput begin(
      String output,
      WriteMode mode,
      String rejects,
      List<Path> inputs,
      String application,
      Configuration hadoop)
      throws IOException {
    WriteOptions options =
        new WriteOptions(
            mode,
            List.of(),
            false,
            new FormatOptions(null, null, Encodings.PORTABLE, false),
            new RejectPolicy(rejects, RejectLimit.NONE, false),
            null);
    return new StagedOutput(
        Target.of(output, options, hadoop), inputs, new RunName(application), hadoop, SILENT);
  }
}
