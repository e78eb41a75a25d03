package dev.nimsum.judge.process;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;

/**
 * A submission that has been built, in a form that can travel to any executor.
 *
 * @param archive its folder, as {@code tar} packs it
 * @param command what starts it in that folder
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Build(byte[] archive, String command) implements Serializable {
  /** A Spark node has Java, though perhaps not on its path. */
  public static String withJava(String command) {
    return "PATH=$PATH:" + Program.quote(System.getProperty("java.home") + "/bin") + "; " + command;
  }

  /**
   * Another process writes the files, since a program that this JVM had open while it started any
   * other could be too "busy" to run.
   */
  void unpackInto(File folder) throws IOException {
    Process tar =
        new ProcessBuilder("tar", "xf", "-").directory(folder).redirectErrorStream(true).start();
    try (OutputStream pipe = tar.getOutputStream()) {
      pipe.write(archive);
    }
    String said = new String(tar.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (tar.onExit().join().exitValue() != 0) {
      throw new IOException("cannot unpack a submission in " + folder + ": " + said);
    }
  }
}
