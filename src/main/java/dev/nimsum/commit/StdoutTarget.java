package dev.nimsum.commit;

import dev.nimsum.commit.workspace.Swap;
import dev.nimsum.write.FileFormat;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;

/** Standard output, as CSV unless JSON Lines are asked for. */
final class StdoutTarget extends Target {
  StdoutTarget(WriteOptions options, Configuration hadoop) throws IOException {
    super(Place.scratch("", "", kindOf(options), hadoop), options);
  }

  private static FileFormat.Kind kindOf(WriteOptions options) {
    return options.format().kind() == FileFormat.Kind.JSONL
        ? FileFormat.Kind.JSONL
        : FileFormat.Kind.CSV;
  }

  @Override
  void assemble(StagedOutput staged, Swap swap, Merger merger) throws IOException {
    try (OutputStream out = staged.terminal().openRows()) {
      merger.merge(staged.parts(), out);
    }
  }

  @Override
  void publish(StagedOutput staged, Swap swap, byte[] summary) throws IOException {
    RejectsTarget.join(staged.rejectParts(), staged.terminal().rejects());
    swap.run();
  }
}
