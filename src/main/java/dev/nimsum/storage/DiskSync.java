package dev.nimsum.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;

/** Makes changes to a local disk outlast a power cut. Other storage keeps copies instead. */
public final class DiskSync {
  private DiskSync() {}

  /** Waits until the disk has the content of each file, and the list of entries of each folder. */
  public static void force(List<StoredPath> places) throws IOException {
    ParallelIo.map(places.stream().filter(StoredPath::isLocal).toList(), DiskSync::force);
  }

  private static boolean force(StoredPath place) throws IOException {
    try (FileChannel channel = FileChannel.open(place.local())) {
      channel.force(true);
      return true;
    } catch (IOException e) {
      // Some file systems cannot force a folder, and one may be closed to reading.
      if (Files.isDirectory(place.local())) {
        return false;
      }
      throw new IOException("cannot force " + place + " to the disk: " + e.getMessage(), e);
    }
  }
}
