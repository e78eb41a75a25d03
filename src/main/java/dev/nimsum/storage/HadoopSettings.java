package dev.nimsum.storage;

import java.io.Serializable;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of a Hadoop configuration that travels to tasks as one string and is unpacked once in
 * each JVM. Spark's own carrier inflates a gzip stream for every entry, in every task.
 */
public final class HadoopSettings implements Serializable {
  private static final String SEPARATOR = "\0";
  private static final int MOST_KEPT = 16;
  private static final Map<String, Configuration> UNPACKED = new ConcurrentHashMap<>();

  private final String packed;
  private transient volatile @Nullable Configuration configuration;

  public HadoopSettings(Configuration source) {
    StringJoiner entries = new StringJoiner(SEPARATOR);
    source.forEach(entry -> entries.add(entry.getKey()).add(entry.getValue()));
    packed = entries.toString();
  }

  /** The settings, shared between threads: copy them before changing anything. */
  public Configuration get() {
    Configuration known = configuration;
    if (known == null) {
      if (UNPACKED.size() > MOST_KEPT && !UNPACKED.containsKey(packed)) {
        UNPACKED.clear();
      }
      known = UNPACKED.computeIfAbsent(packed, HadoopSettings::unpack);
      configuration = known;
    }
    return known;
  }

  private static Configuration unpack(String packed) {
    Configuration unpacked = new Configuration(false);
    // On an executor only the loader of this jar can find LocalDisk.
    unpacked.setClassLoader(HadoopSettings.class.getClassLoader());
    String[] entries = packed.split(SEPARATOR, -1);
    for (int i = 0; i + 1 < entries.length; i += 2) {
      unpacked.set(entries[i], entries[i + 1]);
    }
    LocalDisk.takeOverCache(unpacked);
    return unpacked;
  }
}
