package dev.nimsum.commit;

import dev.nimsum.commit.guard.OverwriteGuard;
import dev.nimsum.commit.workspace.Swap;
import dev.nimsum.error.Setting;
import java.io.IOException;
import java.io.OutputStream;

/** One file, with its summary and its rejects in two more beside it. */
final class FileTarget extends Target {

  private static final String MERGED = "merged";

  FileTarget(Place place, WriteOptions options) {
    super(place, options);
  }

  @Override
  void check(OverwriteGuard guard) throws IOException {
    guard.checkFile(Setting.OUTPUT, place.path());
    OverwriteGuard.checkNotSpecial(Setting.OUTPUT, place.summary());
    OverwriteGuard.checkNotSpecial(Setting.OUTPUT, place.rejects());
  }

  @Override
  void assemble(StagedOutput staged, Swap swap, Merger merger) throws IOException {
    try (OutputStream out = staged.createWhileOpen(staged.workspace().run().child(MERGED))) {
      merger.merge(staged.parts(), out);
    }
  }

  @Override
  void publish(StagedOutput staged, Swap swap, byte[] summary) throws IOException {
    if (staged.holdsRejects()) {
      RejectsTarget.join(staged.rejectParts(), swap.replace(place.rejects()));
    } else {
      swap.remove(place.rejects());
    }
    swap.replace(place.summary()).write(summary);
    // The file comes last, so that whoever finds it also finds what belongs to it.
    staged.workspace().run().child(MERGED).moveTo(swap.replace(place.path()));
    swap.run();
  }
}
