package dev.nimsum.job.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.io.Output;
import dev.nimsum.testing.SharedSpark;
import dev.nimsum.testing.Shuffles;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;

/** Random records through real shuffles, with little room and a failure of every task. */
class ExchangeTest {
  private static final int TASKS = 3;
  private static final int CHUNKS = 30;
  private static final int CHUNK = 300;

  private record Item(long key, String text, String note, long place, long value, long count)
      implements Serializable {
    String wholeKey() {
      return key + " " + text;
    }

    void addTo(Records records) {
      int record = records.add(place, value, count);
      byte[] bytes = text.getBytes(UTF_8);
      records.setKey(record, key, bytes, 0, bytes.length);
      Output written = new Output(16, -1);
      written.writeBytes(note.getBytes(UTF_8));
      records.setNote(record, records.notes().share(written));
    }

    static Item of(Records records, int record) {
      return new Item(
          records.key(record),
          text(records.keyTexts(), records.keyText(record)),
          text(records.notes(), records.note(record)),
          records.place(record),
          records.value(record),
          records.count(record));
    }

    private static String text(Texts texts, int text) {
      return new String(texts.heap(), texts.start(text), texts.length(text), UTF_8);
    }
  }

  /** Later chunks need more and more bytes for their numbers, and have more and longer texts. */
  private static List<Item> chunk(int number) {
    Random random = new Random(number);
    int task = number / CHUNKS;
    int later = number % CHUNKS;
    List<Item> items = new ArrayList<>();
    for (int i = 0; i < CHUNK; i++) {
      String note = later < 20 ? "n".repeat(random.nextInt(3)) : "é" + random.nextInt(900);
      items.add(
          new Item(
              later < 10 ? random.nextInt(40) : random.nextInt(40) * 0x1234_5678_9abc_def1L,
              later < 15 ? "" : "k".repeat(random.nextInt(30)),
              later == 25 && i == 0 ? note.repeat(100_000) : note,
              Places.of(i % TASKS, (task * CHUNKS * CHUNK + later * CHUNK + i) * 7919L % 50_021),
              random.nextLong() >>> (63 - 2 * later),
              later == 28 ? -i : 1));
    }
    return items;
  }

  private static List<Item> all() {
    return IntStream.range(0, TASKS * CHUNKS).boxed().flatMap(n -> chunk(n).stream()).toList();
  }

  private static JavaRDD<Records> records() {
    return SharedSpark.context()
        .parallelize(IntStream.range(0, TASKS * CHUNKS).boxed().toList(), TASKS)
        .map(
            number -> {
              failOnce(number % CHUNKS == CHUNKS - 1);
              Records records = new Records();
              chunk(number).forEach(item -> item.addTo(records));
              return records;
            });
  }

  private static void failOnce(boolean now) {
    if (now && TaskContext.get().attemptNumber() == 0) {
      throw new IllegalStateException("the first attempt");
    }
  }

  /** Takes ten keys of each bucket, and sets the others aside. */
  private static Iterator<List<Item>> readBuckets(Inbox inbox) {
    List<List<Item>> buckets = new ArrayList<>();
    while (inbox.nextBucket()) {
      Set<String> keys = new HashSet<>();
      List<Item> items = new ArrayList<>();
      for (Records in = inbox.next(); in != null; in = inbox.next()) {
        for (int record = 0; record < in.size(); record++) {
          Item item = Item.of(in, record);
          if (keys.size() < 10 || keys.contains(item.wholeKey())) {
            keys.add(item.wholeKey());
            items.add(item);
          } else {
            inbox.setAside(in, record);
          }
        }
      }
      failOnce(inbox.cuts() > 0);
      buckets.add(items);
    }
    return buckets.iterator();
  }

  @Test
  void theRecordsOfAKeyComeTogetherAndInTheirOrder() {
    List<List<Item>> buckets = new ArrayList<>();
    Shuffles.spillsIn(
        "8k",
        () ->
            buckets.addAll(
                Exchange.byKey(records(), 4).flatMap(ExchangeTest::readBuckets).collect()));

    assertThat(buckets.stream().flatMap(List::stream).collect(groupingBy(Item::wholeKey)))
        .isEqualTo(all().stream().collect(groupingBy(Item::wholeKey)));
    assertThat(buckets.stream().flatMap(items -> items.stream().map(Item::wholeKey).distinct()))
        .doesNotHaveDuplicates();
  }

  private static Iterator<Item> readStretches(Stretch stretch) {
    List<Item> items = new ArrayList<>();
    while (stretch.next()) {
      assertThat(stretch.records().bytes() <= 8 << 10 || stretch.records().size() == 1).isTrue();
      for (long row = stretch.first(); row < stretch.end(); row++) {
        if (stretch.at(row) != Records.NONE) {
          items.add(Item.of(stretch.records(), stretch.at(row)));
        }
      }
      failOnce(true);
    }
    return items.iterator();
  }

  @Test
  void recordsComeToTheirPlacesInStretchesThatFit() {
    List<Item> found = new ArrayList<>();
    Shuffles.spillsIn(
        "8k",
        () ->
            found.addAll(
                Exchange.byPlace(records(), TASKS).flatMap(ExchangeTest::readStretches).collect()));

    assertThat(found)
        .isEqualTo(all().stream().sorted(Comparator.comparingLong(Item::place)).toList());
  }
}
