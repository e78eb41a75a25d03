package dev.nimsum.commit;

import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The input of {@link RandomHistory}: files of several formats, each with the rows of one day. */
final class Lake {
  enum Fault {
    NONE,
    NEGATIVE,
    /** A line of CSV that cannot be cut into cells. In other formats it is a negative pile. */
    BROKEN
  }

  record Line(int id, String variant, int pile, Fault fault) {
    /** On the lowest step of a staircase and in Nim, a pile's value is its size. */
    String labeled(String day) {
      return "%d|%s|%s|%d".formatted(id, day, variant, pile);
    }
  }

  record Delivery(Path path, String day, List<Line> lines, int version) {}

  final Path root;
  final Map<Path, Delivery> files = new TreeMap<>();
  private final Random random;
  private final boolean hasFolders;
  private int lastId;
  private int lastVersion;

  Lake(Path root, Random random, boolean hasFolders) throws IOException {
    this.root = Files.createDirectories(root);
    this.random = random;
    this.hasFolders = hasFolders;
  }

  void deliver(String day) throws IOException {
    String name = "f" + lastId + List.of(".csv", ".jsonl", ".parquet").get(random.nextInt(3));
    List<Line> lines = new ArrayList<>();
    for (int row = 4 + random.nextInt(4); row > 0; row--) {
      lines.add(line(++lastId, lines.size() < 3 ? 0 : 0.4));
    }
    write((hasFolders ? root.resolve("date=" + day) : root).resolve(name), day, lines);
  }

  /** Gives the same rows other variants and piles, and this share of them a fault. */
  void change(Delivery file, double badShare) throws IOException {
    write(
        file.path,
        file.day,
        file.lines.stream()
            .map(old -> line(old.id, old.id == file.lines.get(0).id ? 0 : badShare))
            .toList());
  }

  private Line line(int id, double badShare) {
    Fault fault =
        random.nextDouble() < badShare ? Fault.values()[1 + random.nextInt(2)] : Fault.NONE;
    return new Line(id, random.nextInt(4) == 0 ? "staircase" : "nim", 1 + random.nextInt(9), fault);
  }

  private void write(Path path, String day, List<Line> lines) throws IOException {
    Files.createDirectories(path.getParent());
    if (path.toString().endsWith(".parquet")) {
      String rows = join(lines, "(%d, DATE '%s', '%s', [%d])", day, ",");
      Duck.write(
          path,
          "SELECT * %s FROM (VALUES %s) t(id, date, variant, piles)"
              .formatted(hasFolders ? "EXCLUDE date" : "", rows));
    } else if (path.toString().endsWith(".jsonl")) {
      String row = "{\"id\": %d, \"date\": \"%s\", \"variant\": \"%s\", \"piles\": [%d]}\n";
      Files.writeString(path, join(lines, row, day, ""));
    } else {
      StringBuilder text =
          new StringBuilder(hasFolders ? "id,variant,piles\n" : "id,date,variant,piles\n");
      for (Line line : lines) {
        String row = hasFolders ? "%1$d,%3$s,%4$d" : "%d,%s,%s,%d";
        text.append(join(List.of(line), row, day, ""));
        text.append(line.fault == Fault.BROKEN ? ",too,many\n" : "\n");
      }
      Files.writeString(path, text);
    }
    Files.setLastModifiedTime(path, FileTime.fromMillis(1000L * ++lastVersion));
    files.put(path, new Delivery(path, day, lines, lastVersion));
  }

  private static String join(List<Line> lines, String row, String day, String separator) {
    return lines.stream()
        .map(
            line ->
                row.formatted(
                    line.id, day, line.variant, line.fault == Fault.NONE ? line.pile : -line.pile))
        .collect(Collectors.joining(separator));
  }
}
