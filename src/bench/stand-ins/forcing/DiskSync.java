package dev.nimsum.storage;

import java.util.List;

/** Leaves it to the operating system when files reach the disk. */
public final class DiskSync {
  public static void force(List<StoredPath> places) {}
}
