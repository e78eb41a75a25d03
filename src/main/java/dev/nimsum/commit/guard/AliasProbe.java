package dev.nimsum.commit.guard;

import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/**
 * Tells whether another path leads to a workspace's target. Spelling cannot: one folder may go by
 * several host names, ports, protocols and mount points. But the folder of a run has a name that
 * nothing else has, so any path by which it can be found leads to the same place.
 */
public record AliasProbe(Workspace workspace, Configuration configuration) {
  /** Whether {@code other} is the target itself. */
  boolean isTarget(Path other, StoredPath target) throws IOException {
    if (workspace.home().equals(target)) {
      return isFoundIn(other, target.path());
    }
    return other.getName().equals(target.name())
        && isFoundIn(other.getParent(), workspace.home().path());
  }

  /** Whether the target lies in {@code folder}, at any depth. */
  boolean isInside(Path folder) throws IOException {
    for (Path above = workspace.home().path(); above != null; above = above.getParent()) {
      if (isFoundIn(folder, above)) {
        return true;
      }
    }
    return false;
  }

  /** Whether {@code other} is the target, holds it or lies inside it. */
  public boolean overlaps(Path other, StoredPath target) throws IOException {
    for (Path above = other; above != null; above = above.getParent()) {
      if (isTarget(above, target)) {
        return true;
      }
    }
    return isInside(other);
  }

  /**
   * Whether the way from {@code above} down to the run's folder also leads there from {@code
   * folder}.
   */
  private boolean isFoundIn(Path folder, Path above) throws IOException {
    String way = workspace.run().below(new StoredPath(workspace.run().fileSystem(), above));
    try {
      return folder.getFileSystem(configuration).exists(Locations.child(folder, way));
    } catch (AccessControlException | AccessDeniedException e) {
      // The way to a folder that this run has made is not barred to it.
      return false;
    }
  }
}
