package dev.nimsum.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.commit.StagedOutput;
import dev.nimsum.commit.mode.WriteModes;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Staging;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Replaces results on the HDFS that the class path's settings name, as its superuser. The arguments
 * are the name node's HTTP address, and a local folder for the result that the caller examines.
 */
public final class HdfsCheck {
  private static final byte[] SUMMARY = "{\"format_version\":1,\"run_id\":\"r\"}".getBytes(UTF_8);

  private final Configuration settings = new Configuration();
  private final FileSystem hdfs = FileSystem.get(settings);

  private HdfsCheck() throws IOException {}

  public static void main(String[] arguments) {
    try {
      HdfsCheck check = new HdfsCheck();
      check.noSpellingLetsAnOutputReplaceItsInput(URI.create(arguments[0]).getAuthority());
      check.overwritingKeepsWhoMayRead();
      check.theRightsOfAGroupDoNotPassToAnother();
      check.aLaterAttemptTakesOverAndTheEarlierCannotCommit();
      label("/input/chunks.parquet", "/chunk-copy").exits(0);
      check.hdfs.copyToLocalFile(false, new Path("/chunk-copy"), new Path(arguments[1]), true);
      // The jobs on YARN read this.
      label("/input/positions", "/positions.parquet").exits(3);
      System.exit(0);
    } catch (Exception | AssertionError e) {
      e.printStackTrace();
      System.exit(1);
    }
  }

  private void noSpellingLetsAnOutputReplaceItsInput(String http) throws IOException {
    URI home = hdfs.getUri();
    System.setProperty("spark.hadoop.fs.viewfs.mounttable.view.link./all", home + "/alias");
    System.setProperty("spark.hadoop.fs.viewfs.mounttable.view.link./in", home + "/alias/result");
    System.setProperty("spark.hadoop.dfs.nameservices", "service");
    System.setProperty("spark.hadoop.dfs.ha.namenodes.service", "one");
    System.setProperty("spark.hadoop.dfs.namenode.rpc-address.service.one", home.getAuthority());
    System.setProperty(
        "spark.hadoop.dfs.client.failover.proxy.provider.service",
        "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
    write("/alias/in.csv", "variant,piles\nnim,1 2\n");
    label("/alias/in.csv", "/alias/result").exits(0);
    Map<String, String> before = describe("/alias", true);
    for (String alias :
        List.of(
            "hdfs:///alias",
            "hdfs://127.0.0.1:" + home.getPort() + "/alias",
            "hdfs://" + home.getAuthority().toUpperCase(Locale.ROOT) + "/alias",
            "hdfs://service/alias",
            "hdfs:///.reserved/raw/alias",
            "webhdfs://" + http + "/alias",
            "viewfs://view/all")) {
      refused(label("/alias/in.csv", alias + "/in.csv"), "overlaps the input");
      refused(label(alias + "/in.csv", "/alias/in.csv"), "overlaps the input");
      refused(label(alias + "/result/variant=nim", "/alias/result"), "overlaps the input");
      refused(label("/alias/result", alias + "/result/inner"), "overlaps the input");
      refused(label("/alias/in.csv", "/new", "--rejects=" + alias + "/in.csv"), "overlaps the in");
      refused(
          label("/alias/in.csv", "/alias/result", "--rejects=" + alias + "/result/bad.jsonl"),
          "overlaps the output");
      assertThat(describe("/alias", true)).as(alias).isEqualTo(before);
    }
    refused(label("viewfs://view/in", "/alias/result"), "overlaps the input");
    // The same name elsewhere is no overlap.
    label("webhdfs://" + http + "/alias/in.csv", "/elsewhere/alias/in.csv").exits(0);
  }

  private void overwritingKeepsWhoMayRead() throws IOException {
    write("/in.csv", "variant,piles\nnim,1 2\nnim,x\n");
    for (String name : List.of("folder", "file.parquet")) {
      String home = "/private-" + name;
      String[] options = {"--rejects=" + home + "/bad", "--summary=" + home + "/summary.json"};
      label("/in.csv", home + "/" + name, options).exits(3);
      for (String entry : describe(home, false).keySet()) {
        Path path = new Path(entry);
        boolean isFolder = hdfs.getFileStatus(path).isDirectory();
        hdfs.setPermission(path, new FsPermission(isFolder ? "1700" : "600"));
        hdfs.setOwner(path, "alice", "players");
      }
      hdfs.modifyAclEntries(
          new Path(home, name),
          AclEntry.parseAclSpec(
              name.equals("folder") ? "user:bob:r-x,default:user:bob:r-x" : "user:bob:r--", true));
      // New files would inherit this, which the old ones do not have.
      hdfs.modifyAclEntries(new Path(home), AclEntry.parseAclSpec("default:user:eve:rwx", true));
      Map<String, String> before = describe(home, false);
      label("/in.csv", home + "/" + name, options).exits(3);
      assertThat(describe(home, false)).isEqualTo(before);
    }

    write("/other.csv", "variant,piles\nkayles,3\n");
    label("/other.csv", "/private-folder/folder").exits(0);
    assertThat(describe("/private-folder/folder/variant=kayles", false).values())
        .singleElement()
        .asString()
        .startsWith("alice players rw-------");
  }

  private void theRightsOfAGroupDoNotPassToAnother() throws IOException, InterruptedException {
    write("/alice/out.csv", "old");
    hdfs.setOwner(new Path("/alice"), "alice", "everybody");
    hdfs.setOwner(new Path("/alice/out.csv"), "alice", "auditors");
    hdfs.setPermission(new Path("/alice/out.csv"), new FsPermission("640"));
    PrivilegedExceptionAction<Void> overwrite =
        () -> {
          try (StagedOutput output = begin("/alice/out.csv", null)) {
            output.assemble((parts, out) -> out.write('x'));
            assertThat(hdfs.listStatus(new Path("/alice/.nimsum-out.csv")))
                .filteredOn(FileStatus::isDirectory)
                .extracting(run -> run.getPermission().toString())
                .containsExactly("rwx------");
            output.commit(SUMMARY);
          }
          assertThatThrownBy(() -> begin("/forbidden", null))
              .isInstanceOf(UsageException.class)
              .hasMessageContaining("no permission");
          return null;
        };
    UserGroupInformation.createRemoteUser("alice").doAs(overwrite);
    assertThat(describe("/alice", false).get("/alice/out.csv"))
        .startsWith("alice everybody rw-------");
  }

  private void aLaterAttemptTakesOverAndTheEarlierCannotCommit() throws IOException {
    try (StagedOutput first = begin("/attempts/out", "application_1_1")) {
      first.create("rows").close();
      assertThatThrownBy(() -> begin("/attempts/out", "application_1_10"))
          .hasFieldOrPropertyWithValue("refusal", Refusal.OUTPUT_BUSY)
          .hasMessageContaining("another run is writing");
      try (StagedOutput second = begin("/attempts/out", "application_1_1")) {
        assertThatThrownBy(() -> first.commit(SUMMARY)).hasMessageContaining("was deleted");
        assertThat(hdfs.exists(new Path("/attempts/out"))).isFalse();
        second.commit(SUMMARY);
      }
    }
    assertThat(hdfs.listStatus(new Path("/attempts"))).hasSize(1);
  }

  private StagedOutput begin(String path, String application) throws IOException {
    return Staging.begin(path, WriteModes.OVERWRITE, null, List.of(), application, settings);
  }

  private static Cli.Result label(String input, String output, String... more) {
    Stream<String> usual =
        Stream.of("label", "--input=" + input, "--output=" + output, "--overwrite");
    return Cli.run(Stream.concat(usual, Stream.of(more)).toArray());
  }

  private static void refused(Cli.Result result, String message) {
    assertThat(result.exits(2).err()).contains(message);
  }

  private void write(String path, String text) throws IOException {
    try (OutputStream out = hdfs.create(new Path(path))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** Who may do what with each path below a folder, and if asked, when each file was written. */
  private Map<String, String> describe(String folder, boolean withTimes) throws IOException {
    Map<String, String> found = new TreeMap<>();
    for (FileStatus entry : hdfs.listStatus(new Path(folder))) {
      String path = entry.getPath().toUri().getPath();
      found.put(
          path,
          "%s %s %s %s %s"
              .formatted(
                  entry.getOwner(),
                  entry.getGroup(),
                  entry.getPermission(),
                  hdfs.getAclStatus(entry.getPath()).getEntries(),
                  withTimes && entry.isFile() ? entry.getModificationTime() : ""));
      if (entry.isDirectory()) {
        found.putAll(describe(path, withTimes));
      }
    }
    return found;
  }
}
