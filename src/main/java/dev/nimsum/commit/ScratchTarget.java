package dev.nimsum.commit;

import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.WriteJob;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A result with no path of its own. Its parts wait in a scratch folder, and it keeps no summary.
 */
abstract sealed class ScratchTarget extends Target permits StdoutTarget, TableTarget {
  ScratchTarget(String name, WriteOptions options, Configuration hadoop) throws IOException {
    super(name, unusedPath(hadoop), options);
  }

  private static StoredPath unusedPath(Configuration hadoop) throws IOException {
    String folder = hadoop.get(WriteJob.SCRATCH_SETTING);
    if (folder == null) {
      Path home = FileSystem.get(hadoop).getHomeDirectory();
      folder = Locations.isLocal(home) ? System.getProperty("java.io.tmpdir") : home.toString();
    }
    return StoredPath.real(Locations.parse(folder, hadoop), hadoop)
        .child(UUID.randomUUID().toString());
  }

  @Override
  final @Nullable String ownRejectsName() {
    return null;
  }

  @Override
  final List<StoredPath> replaced() {
    return List.of();
  }

  @Override
  final StoredPath begin(Workspace workspace, RunName run) throws IOException {
    if (path.isLocal()) {
      // The scratch folder is usually /tmp, which other users can read.
      Permissions.makePrivate(workspace.run());
    }
    return super.begin(workspace, run);
  }
}
