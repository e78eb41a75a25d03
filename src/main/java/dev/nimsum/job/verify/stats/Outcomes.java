package dev.nimsum.job.verify.stats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How each row of a run fared, right ones too, so that a later run can be paired with it. Rows are
 * known by a hash, and those with the same one are added up. When it is full it halves its {@link
 * #ceiling}, so any two such tables hold the same fair sample up to the lower one.
 */
public final class Outcomes implements Serializable {
  /** What tells rows apart, beside their positions. */
  public enum Key {
    ID,
    POSITION;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** As a baseline has them. */
  public record Stored(Key by, Outcomes outcomes) implements Serializable {}

  public static final int MOST = 100_000;
  private static final int KEPT_BY_ALL_TASKS = 2_000_000;

  private final int capacity;
  private long ceiling = Long.MAX_VALUE;
  private int size;
  private long[] hashes = {};
  private long[] rows = {};

  /** Of each row, the share of its samples that are right. */
  private double[] right = {};

  /** By the low bits of its hash, an entry's number plus one. Open addressing. */
  private transient int @Nullable [] slots;

  /** For one of so many tasks, which share the room that the driver has. */
  public Outcomes(int tasks) {
    capacity = Math.min(MOST, KEPT_BY_ALL_TASKS / tasks + 1);
  }

  /** Counts a row by its id, which is 0 if it has none, and its {@link Fingerprints position}. */
  public void add(long id, long position, double shareRight) {
    addEntry(Fingerprints.with(position, id), 1, shareRight);
  }

  private void addEntry(long hash, long count, double sumRight) {
    if (hash > ceiling) {
      return;
    }
    if (size == hashes.length) {
      resize(Math.min(2 * size + 16, capacity + 1));
    }
    int[] table = slots();
    int slot = slotOf(table, hash);
    if (table[slot] == 0) {
      hashes[size] = hash;
      rows[size] = 0;
      right[size] = 0;
      table[slot] = ++size;
    }
    rows[table[slot] - 1] += count;
    right[table[slot] - 1] += sumRight;
    while (size > capacity) {
      lowerTo(ceiling >>> 1);
    }
  }

  public void addAll(Outcomes other) {
    if (other.ceiling < ceiling) {
      lowerTo(other.ceiling);
    }
    for (int entry = 0; entry < other.size; entry++) {
      addEntry(other.hashes[entry], other.rows[entry], other.right[entry]);
    }
  }

  private void lowerTo(long lower) {
    ceiling = lower;
    int kept = 0;
    for (int entry = 0; entry < size; entry++) {
      if (hashes[entry] <= ceiling) {
        hashes[kept] = hashes[entry];
        rows[kept] = rows[entry];
        right[kept++] = right[entry];
      }
    }
    size = kept;
    slots = null;
  }

  private void resize(int length) {
    hashes = Arrays.copyOf(hashes, length);
    rows = Arrays.copyOf(rows, length);
    right = Arrays.copyOf(right, length);
    slots = null;
  }

  private int[] slots() {
    int[] table = slots;
    if (table == null) {
      table = new int[4 * Integer.highestOneBit(hashes.length + 1)];
      for (int entry = 0; entry < size; entry++) {
        table[slotOf(table, hashes[entry])] = entry + 1;
      }
      slots = table;
    }
    return table;
  }

  private int slotOf(int[] table, long hash) {
    int slot = (int) hash & (table.length - 1);
    while (table[slot] != 0 && hashes[table[slot] - 1] != hash) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  /** Whether it has all rows, and no sample of them. */
  public boolean isWhole() {
    return ceiling == Long.MAX_VALUE;
  }

  /** Takes what two runs both have under one hash. */
  public interface Pair {
    void take(long rows, double accuracyThen, double accuracyNow);
  }

  public void forEachPair(Outcomes earlier, Pair pair) {
    int[] table = earlier.slots();
    for (int now = 0; now < size; now++) {
      int then = table[earlier.slotOf(table, hashes[now])] - 1;
      if (then >= 0) {
        pair.take(Math.min(rows[now], earlier.rows[then]), earlier.accuracy(then), accuracy(now));
      }
    }
  }

  private double accuracy(int entry) {
    return right[entry] / (double) rows[entry];
  }

  public void writeTo(ObjectNode json, Key by) {
    resize(size);
    json.put("by", by.word());
    json.put("ceiling", ceiling);
    json.putPOJO("hashes", hashes);
    json.putPOJO("rows", rows);
    json.putPOJO("right", right);
  }

  /** Null if it is damaged. */
  public static @Nullable Stored readFrom(JsonNode json) {
    JsonNode hashes = json.path("hashes");
    Key by =
        Arrays.stream(Key.values())
            .filter(key -> key.word().equals(json.path("by").asText()))
            .findFirst()
            .orElse(null);
    if (by == null || !hashes.isArray() || !json.path("ceiling").isIntegralNumber()) {
      return null;
    }
    Outcomes read = new Outcomes(1);
    read.ceiling = json.path("ceiling").asLong();
    for (int entry = 0; entry < hashes.size(); entry++) {
      long hash = hashes.get(entry).asLong(-1);
      long count = json.path("rows").path(entry).asLong();
      double sumRight = json.path("right").path(entry).asDouble(-1);
      if (hash < 0 || count < 1 || !(sumRight >= 0 && sumRight <= (double) count)) {
        return null;
      }
      read.addEntry(hash, count, sumRight);
    }
    return new Stored(by, read);
  }

  private Object writeReplace() {
    resize(size);
    return this;
  }
}
