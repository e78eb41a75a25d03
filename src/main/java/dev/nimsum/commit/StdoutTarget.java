package dev.nimsum.commit;

import dev.nimsum.write.FileFormat;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;

/** Standard output, as CSV unless JSON Lines are asked for. */
final class StdoutTarget extends ScratchTarget {
  StdoutTarget(WriteOptions options, Configuration hadoop) throws IOException {
    super("", options, hadoop);
  }

  @Override
  public boolean isSingleStream() {
    return true;
  }

  @Override
  public FileFormat.Style style() {
    boolean isJson = options.format().kind() == FileFormat.Kind.JSONL;
    return streamStyle(isJson ? FileFormat.Kind.JSONL : FileFormat.Kind.CSV, "standard output");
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
