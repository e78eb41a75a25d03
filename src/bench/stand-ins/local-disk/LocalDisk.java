package dev.nimsum.storage;

import org.apache.hadoop.conf.Configuration;

/** Leaves Hadoop's own local file system in place. */
public final class LocalDisk {
  public static Configuration install(Configuration configuration) {
    return configuration;
  }

  static void takeOverCache(Configuration configuration) {}
}
