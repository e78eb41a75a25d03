package dev.nimsum.commit.workspace;

import dev.nimsum.commit.workspace.Journal.Entry;
import dev.nimsum.storage.DiskSync;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps a power cut from taking both results of a {@link Swap}. A disk may store the deleting of
 * the old files long before the content of the new ones, unless those are forced.
 *
 * @param entries those on a local disk; none if the swap puts nothing at risk
 */
record Durability(List<Entry> entries, StoredPath journal) {
  /** A result that is all new can be made again, so it is left to the operating system. */
  static Durability of(List<Entry> entries, StoredPath journal) throws IOException {
    List<Entry> local = entries.stream().filter(entry -> entry.target().isLocal()).toList();
    for (Entry entry : local.isEmpty() ? local : entries) {
      if (entry.target().exists() || entry.old().exists()) {
        return new Durability(local, journal);
      }
    }
    return new Durability(List.of(), journal);
  }

  /** Before the journal is written, since recovery goes by which of them are there. */
  void forceNewFiles() throws IOException {
    Set<StoredPath> places = new LinkedHashSet<>();
    for (Entry entry : entries) {
      addTree(entry.fresh(), true, places);
      entry.old().parent().makeFolder();
      addWaysTo(entry, places);
    }
    DiskSync.force(new ArrayList<>(places));
  }

  /** Once the journal is in place, so that no rename reaches the disk without it. */
  void forceJournal() throws IOException {
    DiskSync.force(entries.isEmpty() ? List.of() : List.of(journal.parent()));
  }

  /** After the renames, and before anything is deleted. */
  void forceRenames() throws IOException {
    Set<StoredPath> places = new LinkedHashSet<>();
    for (Entry entry : entries) {
      addTree(entry.target(), false, places);
      addWaysTo(entry, places);
    }
    DiskSync.force(new ArrayList<>(places));
  }

  private static void addWaysTo(Entry entry, Set<StoredPath> places) throws IOException {
    StoredPath workspace = entry.run().parent();
    for (StoredPath folder :
        List.of(
            entry.fresh().parent(),
            entry.old().parent(),
            entry.run(),
            workspace,
            workspace.parent(),
            entry.target().parent())) {
      if (!places.contains(folder) && folder.exists()) {
        places.add(folder);
      }
    }
  }

  private static void addTree(StoredPath place, boolean withFiles, Set<StoredPath> places)
      throws IOException {
    Path local = place.local();
    if (Files.isDirectory(local, LinkOption.NOFOLLOW_LINKS)) {
      places.add(place);
      for (StoredPath entry : place.list()) {
        addTree(entry, withFiles, places);
      }
    } else if (withFiles && Files.isRegularFile(local, LinkOption.NOFOLLOW_LINKS)) {
      places.add(place);
    }
  }
}
