package dev.nimsum.commit.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The POSIX ACLs of a local disk, which Java cannot see. It asks {@code ls}, {@code cp} and {@code
 * tar}, since those are installed where {@code getfacl} is not.
 */
final class LocalAcls {
  private static final int PATHS_IN_A_COMMAND = 200;

  /** Only tar takes a folder without its entries. */
  private static final String COPY_FOLDER =
      "tar --acls --no-recursion -C \"$1\" -cf - . | tar --acls --no-same-owner -C \"$2\" -xpmf -";

  private LocalAcls() {}

  /** False if it is known that none of them has one. */
  static boolean mayBeOn(List<StoredPath> places) {
    for (int from = 0; from < places.size(); from += PATHS_IN_A_COMMAND) {
      List<String> command = new ArrayList<>(List.of("ls", "-dLnq"));
      places.stream().skip(from).limit(PATHS_IN_A_COMMAND).forEach(p -> command.add(p.toString()));
      String listing = output(command);
      if (listing == null || listing.lines().anyMatch(line -> line.startsWith("+", 10))) {
        return true;
      }
    }
    return false;
  }

  /** Gives {@code to} the mode and ACL of {@code from}, or its lack of one. False if it cannot. */
  static boolean copy(StoredPath from, StoredPath to) throws IOException {
    List<String> command =
        new ArrayList<>(
            from.isFolder()
                ? List.of("sh", "-c", COPY_FOLDER, "sh")
                : List.of("cp", "--attributes-only", "--preserve=mode"));
    command.addAll(List.of(from.toString(), to.toString()));
    // A tar that knows no ACLs only warns.
    return "".equals(output(command));
  }

  /** Null if the command fails. */
  private static @Nullable String output(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().retainAll(List.of("PATH"));
    try {
      Process process = builder.start();
      process.getOutputStream().close();
      String text = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
      return process.onExit().join().exitValue() == 0 ? text : null;
    } catch (IOException notInstalled) {
      return null;
    }
  }
}
