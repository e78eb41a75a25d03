package dev.nimsum.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.UsageException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalDiskTest {
  private static final Configuration CONFIGURATION = LocalDisk.install(new Configuration());

  @TempDir java.nio.file.Path folder;
  private FileSystem disk;

  @BeforeEach
  void open() throws IOException {
    // Spark gets there first, and leaves Hadoop's own class in the cache.
    FileSystem.getLocal(CONFIGURATION).close();
    FileSystem.getLocal(new Configuration());
    disk = FileSystem.getLocal(LocalDisk.install(CONFIGURATION));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b", "12:30", "s3a:x", "100%", "%20", "r[1]", "{a,b}", "a?#*", "a\\b"})
  void everyCharacterOfANameIsLiteral(String name) throws IOException {
    Path file = Locations.child(path(name), name);
    write(file, new byte[] {7});
    assertThat(folder.resolve(name).resolve(name)).hasBinaryContent(new byte[] {7});
    assertThat(disk.listStatus(path(name))).extracting(FileStatus::getPath).containsExactly(file);
    assertThat(Locations.display(file)).isEqualTo(folder + "/" + name + "/" + name);
    assertThat(disk.rename(file, path(name + "2"))).isTrue();
    try (FSDataInputStream in = disk.open(path(name + "2"))) {
      assertThat(in.readAllBytes()).containsExactly(7);
    }
    assertThat(disk.delete(path(name + "2"), false)).isTrue();
    assertThat(folder.toFile().list()).containsExactly(name);
  }

  @Test
  void writesNoChecksumAndIgnoresAStaleOne() throws IOException {
    write(path("ours"), new byte[1]);
    assertThat(folder.toFile().list()).containsExactly("ours");

    try (OutputStream out =
        FileSystem.newInstanceLocal(new Configuration()).create(path("edited"))) {
      out.write(new byte[] {1, 2, 3});
    }
    assertThat(folder.resolve(".edited.crc")).exists();
    Files.write(folder.resolve("edited"), new byte[] {4, 5, 6});
    try (FSDataInputStream in = disk.open(path("edited"))) {
      assertThat(in.readAllBytes()).containsExactly(4, 5, 6);
    }
  }

  @Test
  void readsAndWritesInPiecesOfAnySize() throws IOException {
    Random random = new Random(1);
    byte[] bytes = new byte[3_000_000];
    random.nextBytes(bytes);
    try (OutputStream out = disk.create(path("file"))) {
      for (int done = 0; done < bytes.length; ) {
        int length = Math.min(bytes.length - done, random.nextInt(1 << random.nextInt(21)));
        out.write(bytes, done, length);
        done += length;
      }
    }
    assertThat(Files.readAllBytes(folder.resolve("file"))).isEqualTo(bytes);

    try (FSDataInputStream in = disk.open(path("file"))) {
      for (int round = 0; round < 100; round++) {
        byte[] piece = new byte[random.nextInt(1 << random.nextInt(21))];
        int from = random.nextInt(bytes.length - piece.length);
        if (random.nextBoolean()) {
          in.readFully(from, piece);
        } else {
          in.seek(from);
          in.readFully(piece);
          assertThat(in.read()).isEqualTo(bytes[from + piece.length] & 0xff);
          assertThat(in.getPos()).isEqualTo(from + piece.length + 1L);
        }
        assertThat(piece).isEqualTo(Arrays.copyOfRange(bytes, from, from + piece.length));
      }
      assertThatThrownBy(() -> in.readFully(bytes.length - 1, new byte[2]))
          .isInstanceOf(EOFException.class);
    }
  }

  @Test
  void startsNoProcess() throws IOException {
    java.nio.file.Path events = folder.resolve("events.jfr");
    try (Recording recording = new Recording()) {
      recording.enable("jdk.ProcessStart");
      recording.start();
      write(path("a/b/c"), new byte[1]);
      disk.mkdirs(path("d"), new FsPermission("755"));
      disk.setPermission(path("d"), new FsPermission("700"));
      assertThat(disk.listFiles(path("a"), true).next().getPermission()).isNotNull();
      recording.dump(events);
    }
    assertThat(RecordingFile.readAllEvents(events))
        .noneMatch(event -> event.getEventType().getName().equals("jdk.ProcessStart"));
  }

  @Test
  void createCanRefuseToReplace() throws IOException {
    write(path("file"), new byte[] {1});
    assertThatThrownBy(() -> disk.create(path("file"), false))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(folder.resolve("file")).hasBinaryContent(new byte[] {1});
  }

  @Test
  void aBrokenLinkIsListedAndFailsWhenRead() throws IOException {
    Files.createSymbolicLink(folder.resolve("link.csv"), folder.resolve("gone.csv"));
    assertThat(disk.listStatus(Locations.of(folder))).hasSize(1);
    assertThatThrownBy(() -> disk.open(path("link.csv")))
        .isInstanceOf(FileNotFoundException.class)
        .hasMessageContaining("link.csv");
  }

  @Test
  void readsPathsAsAShellWould() throws IOException {
    Files.createSymbolicLink(
        folder.resolve("link"), Files.createDirectories(folder.resolve("a/b")));
    assertThat(Locations.toLocal(path("link/../x"))).isEqualTo(folder.toRealPath().resolve("a/x"));
    assertThat(Locations.toLocal(Locations.parse("run:1.csv", CONFIGURATION)))
        .isEqualTo(java.nio.file.Path.of("run:1.csv").toAbsolutePath());
    assertThat(Locations.display(Locations.parse("file:///a b/c/", CONFIGURATION)))
        .isEqualTo("/a b/c");
  }

  @Test
  void anUnknownSchemeSaysWhatToAdd() {
    assertThatThrownBy(() -> Locations.parse("nosuch://bucket/x", CONFIGURATION))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("nosuch://bucket/x", "packages");
  }

  @Test
  void settingsSurviveTheTripAndAreUnpackedOnce() throws Exception {
    Configuration source = new Configuration(CONFIGURATION);
    source.set("empty", "");
    source.set("text", "尼姆 ${fs.defaultFS}");
    HadoopSettings settings = new HadoopSettings(source);
    Configuration arrived = ship(settings).get();
    assertThat(arrived.get("empty")).isEmpty();
    assertThat(arrived.get("text")).isEqualTo("尼姆 file:///");
    assertThat(FileSystem.getLocal(arrived)).isInstanceOf(LocalDisk.class);
    assertThat(ship(settings).get()).isSameAs(arrived);
  }

  private static HadoopSettings ship(HadoopSettings settings) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(settings);
    }
    return (HadoopSettings)
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  private Path path(String name) {
    return Locations.parse(folder + "/" + name, CONFIGURATION);
  }

  private void write(Path file, byte[] bytes) throws IOException {
    try (OutputStream out = disk.create(file)) {
      out.write(bytes);
    }
  }
}
