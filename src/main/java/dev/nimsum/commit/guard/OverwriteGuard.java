package dev.nimsum.commit.guard;

import dev.nimsum.commit.mode.WriteMode;
import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The checks that keep a run from destroying what it should not. */
public final class OverwriteGuard {
  /** Tells from the entries of a folder whether nimsum wrote it. */
  public interface OwnFolder {
    boolean matches(List<StoredPath> entries) throws IOException;
  }

  private final WriteMode mode;

  /** From each real location that an input needs to that input as it was given. */
  private final Map<Path, Path> inputs = new HashMap<>();

  /** From each folder above such a location to one of the inputs in it. */
  private final Map<Path, Path> folders = new HashMap<>();

  public OverwriteGuard(WriteMode mode, Collection<Path> inputPaths, Configuration configuration)
      throws IOException {
    this.mode = mode;
    Map<Path, Path> realFolders = new HashMap<>();
    for (Path input : inputPaths) {
      Path entry = input;
      if (!input.isRoot()) {
        Path folder = input.getParent();
        if (!realFolders.containsKey(folder)) {
          realFolders.put(folder, Locations.real(folder));
        }
        entry = Locations.child(realFolders.get(folder), input.getName());
      }
      add(entry, input);
      if (Locations.isLocal(entry)
          && java.nio.file.Files.isSymbolicLink(Locations.toLocal(entry))
          && !StoredPath.isDevice(entry)) {
        add(Locations.real(entry), input);
      } else if ("viewfs".equals(entry.toUri().getScheme())) {
        try {
          add(entry.getFileSystem(configuration).resolvePath(entry), input);
        } catch (FileNotFoundException e) {
          // A glob, whose files are inputs too.
        }
      }
    }
  }

  private void add(Path location, Path input) {
    inputs.put(location, input);
    Path folder = location.getParent();
    while (folder != null && folders.putIfAbsent(folder, input) == null) {
      folder = folder.getParent();
    }
  }

  public static boolean overlap(StoredPath one, StoredPath other) {
    return overlap(prefix(one.path()), prefix(other.path()));
  }

  /** Refuses a target that is an input, holds one or lies inside one. */
  public void checkApartFromInputs(Setting setting, StoredPath target) {
    if (target.path().isRoot()) {
      throw Refusal.BAD_OUTPUT.because(
          "%s %s is the top of a file system; name a folder in it", setting, target);
    }
    String prefix = prefix(target.path());
    inputs.forEach(
        (location, input) -> {
          if (overlap(prefix, prefix(location))) {
            throw overlapsInput(setting, target, input);
          }
        });
  }

  /** The same, for inputs that reach the target by another name. */
  public void checkApartFromInputs(Setting setting, StoredPath target, AliasProbe aliases)
      throws IOException {
    for (Map.Entry<Path, Path> input : inputs.entrySet()) {
      Path location = input.getKey();
      // Files may be millions, so only a namesake is looked at.
      if ((location.getName().equals(target.name()) && aliases.isTarget(location, target))
          || (folders.containsKey(location) && aliases.isInside(location))) {
        throw overlapsInput(setting, target, input.getValue());
      }
    }
    for (Map.Entry<Path, Path> folder : folders.entrySet()) {
      if (aliases.isTarget(folder.getKey(), target)) {
        throw overlapsInput(setting, target, folder.getValue());
      }
    }
  }

  private static UsageException overlapsInput(Setting setting, StoredPath target, Path input) {
    return Refusal.BAD_OUTPUT.because(
        "%s %s overlaps the input %s; choose a path outside the input",
        setting, target, Locations.display(input));
  }

  public void checkFile(Setting setting, StoredPath file) throws IOException {
    checkNotSpecial(setting, file);
    if (file.exists()) {
      checkReplaceable(setting, file, false);
    }
  }

  public static void checkNotSpecial(Setting setting, StoredPath file) throws IOException {
    if (file.isFolder() || StoredPath.isDevice(file.path())) {
      throw Refusal.BAD_OUTPUT.because(
          "%s %s is a %s, but a plain file would go there; move it, or choose another path",
          setting, file, file.isFolder() ? "folder" : "device or pipe");
    }
  }

  /** With {@code onlyAdds}, the run replaces none of the files that the folder has. */
  public void checkFolder(Setting setting, StoredPath folder, boolean onlyAdds, OwnFolder own)
      throws IOException {
    if (folder.exists() && !folder.isFolder()) {
      throw Refusal.BAD_OUTPUT.because(
          "%s %s is a file, but a folder would go there; move it, or choose another path",
          setting, folder);
    }
    List<StoredPath> entries =
        folder.list().stream().filter(entry -> !entry.name().equals(Workspace.PREFIX)).toList();
    if (entries.isEmpty()) {
      return;
    }
    if (!own.matches(entries)) {
      throw Refusal.RESULT_CONFLICT.because(
          "%s %s is not empty and is not a result that nimsum wrote, so even %s leaves it alone; choose a new or empty folder",
          setting, folder, mode.adds() ? mode.asked() : Setting.OVERWRITE);
    }
    checkReplaceable(setting, folder, onlyAdds);
  }

  private void checkReplaceable(Setting setting, StoredPath target, boolean onlyAdds) {
    if (target.isOnObjectStore() && !onlyAdds) {
      throw Refusal.RESULT_CONFLICT.because(
          "%s %s exists already, and even %s cannot replace it safely: an object store has no atomic rename. Write to a new path, or delete the old result first%s",
          setting,
          target,
          mode.adds() ? mode.asked() : Setting.OVERWRITE,
          mode.adds()
              ? Message.of(". A folder there takes %s append, and a table every mode", Setting.MODE)
              : "");
    }
    if (!mode.acceptsEarlier()) {
      throw Refusal.RESULT_CONFLICT.because(
          "%s %s exists already; add %s to replace it", setting, target, Setting.OVERWRITE);
    }
  }

  private static boolean overlap(String one, String other) {
    return one.startsWith(other) || other.startsWith(one);
  }

  private static String prefix(Path path) {
    String text = Locations.display(path);
    return text.endsWith("/") ? text : text + "/";
  }
}
