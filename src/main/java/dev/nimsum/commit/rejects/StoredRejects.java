package dev.nimsum.commit.rejects;

import dev.nimsum.batch.RejectLine;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.RejectKeys;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;

/** The rejects of a result's earlier runs, in files that other results may use too. */
public record StoredRejects(List<StoredPath> files, RejectKeys keys) {
  /** Passes over the lines that are no rejects, or are another result's. */
  void forEach(BiConsumer<RejectLines.Line, RejectLine> action) throws IOException {
    RejectLines.forEach(
        files,
        line -> {
          RejectKeys.Key key = line.key();
          if (line.reject() != null
              && (key == null || key.owner().isEmpty() || key.owner().equals(keys.owner()))) {
            action.accept(line, line.reject());
          }
        });
  }
}
