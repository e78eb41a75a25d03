package dev.nimsum.commit;

import dev.nimsum.error.Setting;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.FileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** One file, with its summary and its rejects in two more beside it. */
final class FileTarget extends Target {
  private static final String REJECTS_SUFFIX = ".rejects.jsonl";
  private static final String MERGED = "merged";

  private final FileFormat.Kind kind;
  private final StoredPath summaryFile;
  private final StoredPath rejectsFile;

  FileTarget(String name, FileFormat.Kind kind, WriteOptions options, Configuration hadoop)
      throws IOException {
    super(name, StoredPath.real(Locations.parse(name, hadoop), hadoop), options);
    this.kind = kind;
    summaryFile = path.withSuffix(".summary.json");
    rejectsFile = path.withSuffix(REJECTS_SUFFIX);
  }

  @Override
  String ownRejectsName() {
    return name() + REJECTS_SUFFIX;
  }

  @Override
  public boolean isSingleStream() {
    return true;
  }

  @Override
  public FileFormat.Style style() {
    return streamStyle(kind, path.toString());
  }

  @Override
  List<StoredPath> replaced() {
    return List.of(path, summaryFile, rejectsFile);
  }

  @Override
  boolean keepsRejectsAt(StoredPath place) {
    return place.equals(rejectsFile);
  }

  @Override
  @Nullable StoredPath earlierSummary() throws IOException {
    return path.exists() ? summaryFile : null;
  }

  @Override
  void check(OverwriteGuard guard) throws IOException {
    guard.checkFile(Setting.OUTPUT, path);
    OverwriteGuard.checkNotSpecial(Setting.OUTPUT, summaryFile);
    OverwriteGuard.checkNotSpecial(Setting.OUTPUT, rejectsFile);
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
      RejectsTarget.join(staged.rejectParts(), swap.replace(rejectsFile));
    } else {
      swap.remove(rejectsFile);
    }
    swap.replace(summaryFile).write(summary);
    // The file comes last, so that whoever finds it also finds what belongs to it.
    staged.workspace().run().child(MERGED).moveTo(swap.replace(path));
    swap.run();
  }
}
