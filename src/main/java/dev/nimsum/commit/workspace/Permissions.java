package dev.nimsum.commit.workspace;

import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.task.PartNames;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclUtil;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;

/** Keeps a result as private as its owner has made it, while it is replaced and afterwards. */
public final class Permissions {
  private static final int OWNER = 0700;
  private static final int GROUP = 0070;
  private static final int OTHERS = 0007;
  private static final int OTHERS_READ = 0004;
  private static final int INHERIT_GROUP = 02000;
  private static final int MODE = 07777;

  /** For each new local file, the old one that it follows. One look finds the ACLs of them all. */
  private final Map<StoredPath, StoredPath> localModels = new LinkedHashMap<>();

  private Permissions() {}

  /** Closes a folder to all but its owner. */
  public static void makePrivate(StoredPath folder) throws IOException {
    folder.fileSystem().setPermission(folder.path(), new FsPermission((short) OWNER));
  }

  /** Closes the folder in which a target is prepared to those who may not read the target. */
  static void shield(StoredPath folder, StoredPath target) throws IOException {
    if (folder.isOnObjectStore()) {
      return;
    }
    if (!folder.isLocal()) {
      makePrivate(folder);
    } else if (isUnix(target) && target.exists()) {
      shieldLocal(folder, target);
    }
  }

  /** On a shared disk, executors may be other users who write through the group or an ACL. */
  private static void shieldLocal(StoredPath folder, StoredPath target) throws IOException {
    if (LocalAcls.mayBeOn(List.of(folder, target))) {
      if (target.isFolder()) {
        copyRights(target, folder, true);
      }
      setMode(folder, (target.isFolder() ? mode(folder) : mode(folder) & INHERIT_GROUP) | OWNER);
    } else if ((mode(target) & OTHERS_READ) == 0) {
      boolean shared = (mode(target) & GROUP) != 0 && copyAttribute("unix:gid", target, folder);
      setMode(folder, (mode(folder) & INHERIT_GROUP) | OWNER | (shared ? GROUP : 0));
    }
  }

  /** Gives a replacement, and all in it, the owner, group, mode and ACL of what it replaces. */
  public static void copy(StoredPath old, StoredPath fresh) throws IOException {
    Permissions copier = new Permissions();
    copier.add(old, fresh);
    copier.finish();
  }

  /** The same for all replacements of a swap. */
  static void copy(List<Journal.Entry> entries) throws IOException {
    Permissions copier = new Permissions();
    for (Journal.Entry entry : entries) {
      if (entry.hasReplacement()) {
        copier.add(entry.target(), entry.fresh());
      }
    }
    copier.finish();
  }

  private void add(StoredPath old, StoredPath fresh) throws IOException {
    if (old.exists() && !old.isOnObjectStore() && (!old.isLocal() || isUnix(old))) {
      FileSystem files = old.fileSystem();
      copy(files, files.getFileStatus(old.path()), files.getFileStatus(fresh.path()));
    }
  }

  private void finish() throws IOException {
    boolean withAcls =
        LocalAcls.mayBeOn(
            Stream.concat(localModels.keySet().stream(), localModels.values().stream())
                .distinct()
                .toList());
    for (Map.Entry<StoredPath, StoredPath> pair : localModels.entrySet()) {
      copyRights(pair.getValue(), pair.getKey(), withAcls);
      copyAttribute("unix:uid", pair.getValue(), pair.getKey());
    }
  }

  private void copy(FileSystem files, FileStatus old, FileStatus fresh) throws IOException {
    if (old.isDirectory() != fresh.isDirectory()) {
      return;
    }
    if (fresh.isDirectory()) {
      copyToEntries(files, old, fresh);
    }
    StoredPath target = new StoredPath(files, fresh.getPath());
    if (target.isLocal()) {
      localModels.put(target, new StoredPath(files, old.getPath()));
    } else {
      copyRemote(files, old, fresh);
    }
  }

  /** An entry with a new name follows an old one of its kind, if possible one that holds rows. */
  private void copyToEntries(FileSystem files, FileStatus old, FileStatus fresh)
      throws IOException {
    Map<String, FileStatus> byName = new HashMap<>();
    Map<Boolean, FileStatus> byKind = new HashMap<>();
    FileStatus[] entries = files.listStatus(old.getPath());
    // Bookkeeping starts with "_" or ".", which sort before small letters.
    Arrays.sort(entries, Comparator.comparing(entry -> entry.getPath().getName()));
    for (FileStatus entry : entries) {
      if (new StoredPath(files, entry.getPath()).isLink()) {
        continue;
      }
      byName.put(entry.getPath().getName(), entry);
      byKind.put(entry.isDirectory(), entry);
    }
    for (FileStatus entry : files.listStatus(fresh.getPath())) {
      FileStatus model =
          byName.getOrDefault(
              PartNames.reveal(entry.getPath().getName()), byKind.get(entry.isDirectory()));
      if (model != null) {
        copy(files, model, entry);
      }
    }
  }

  private static void copyRights(StoredPath old, StoredPath fresh, boolean withAcl)
      throws IOException {
    int mode = copyAttribute("unix:gid", old, fresh) ? mode(old) : forAnotherGroup(mode(old));
    // Without its ACL, the old mode could let in somebody whom that kept out.
    setMode(fresh, !withAcl || LocalAcls.copy(old, fresh) ? mode : mode & ~(GROUP | OTHERS));
  }

  private static void copyRemote(FileSystem files, FileStatus old, FileStatus fresh)
      throws IOException {
    boolean sameGroup =
        old.getGroup().equals(fresh.getGroup())
            || isAllowed(() -> files.setOwner(fresh.getPath(), null, old.getGroup()));
    if (fresh.hasAcl()) {
      files.removeAcl(fresh.getPath());
    }
    if (old.hasAcl()) {
      List<AclEntry> entries = files.getAclStatus(old.getPath()).getEntries();
      files.setAcl(fresh.getPath(), AclUtil.getAclFromPermAndEntries(old.getPermission(), entries));
    }
    int mode = old.getPermission().toShort();
    FsPermission permission = new FsPermission((short) (sameGroup ? mode : forAnotherGroup(mode)));
    if (old.hasAcl() || fresh.hasAcl() || !permission.equals(fresh.getPermission())) {
      files.setPermission(fresh.getPath(), permission);
    }
    if (!old.getOwner().equals(fresh.getOwner())) {
      isAllowed(() -> files.setOwner(fresh.getPath(), old.getOwner(), null));
    }
  }

  /** The rights of one group must not pass to another, which gets only what everybody has. */
  private static int forAnotherGroup(int mode) {
    return mode & (~GROUP | mode << 3);
  }

  private static boolean copyAttribute(String name, StoredPath from, StoredPath to)
      throws IOException {
    Object value = Files.getAttribute(from.local(), name);
    return value.equals(Files.getAttribute(to.local(), name))
        || isAllowed(() -> Files.setAttribute(to.local(), name, value));
  }

  private interface Change {
    void make() throws IOException;
  }

  /** Only a superuser may give a file away, or give it to a group that they are not in. */
  private static boolean isAllowed(Change change) throws IOException {
    try {
      change.make();
      return true;
    } catch (AccessControlException | FileSystemException e) {
      return false;
    }
  }

  private static boolean isUnix(StoredPath place) {
    return place.local().getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  private static int mode(StoredPath place) throws IOException {
    return (int) Files.getAttribute(place.local(), "unix:mode") & MODE;
  }

  private static void setMode(StoredPath place, int mode) throws IOException {
    if (mode != mode(place)) {
      Files.setAttribute(place.local(), "unix:mode", mode);
    }
  }
}
