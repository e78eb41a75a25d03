package dev.nimsum.judge.process;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Starts solvers, and keeps track of every process that they start in turn.
 *
 * <p>A child can leave its parent, its process group and its session, but it keeps its resource
 * limits. So all of them carry a random, huge {@code ulimit -m}, which Linux does not enforce but
 * shows in {@code /proc}. Without {@code /proc}, only the descendants of a live solver are found.
 */
final class ProcessTracker implements Closeable {
  private static final File PROC = new File("/proc");
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");
  private static final long SMALLEST_MARK = 1L << 40;

  /** Waits for its input to end, as it does even when this JVM is killed, then ends them all. */
  private static final String WATCHDOG =
      """
      trap '' HUP INT TERM
      read -r nothing
      for round in 1 2 3; do
        for file in $(grep -l "^Max resident set  *$1 " /proc/[0-9]*/limits); do
          file=${file%/limits}
          kill -9 "${file#/proc/}"
        done
      done
      """;

  /** A session of its own keeps a solver's {@code kill 0} away from this JVM. */
  private static final List<String> NEW_SESSION =
      Stream.of("/usr/bin/setsid", "/bin/setsid")
          .filter(file -> new File(file).canExecute())
          .limit(1)
          .toList();

  private final long markKibibytes = SMALLEST_MARK + (new SecureRandom().nextLong() >>> 24);
  private final String markBytes = Long.toString(markKibibytes * 1024);
  private final Process watchdog;
  private Set<String> unrelated = new HashSet<>();

  ProcessTracker() throws IOException {
    watchdog =
        shell(WATCHDOG, markBytes)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
  }

  static boolean canMeasureMemory() {
    return new File(PROC, "self/limits").exists();
  }

  Process start(String command, File directory) throws IOException {
    String marked = "ulimit -m " + markKibibytes + " 2>/dev/null; exec /bin/sh -c \"$1\"";
    return shell(marked, command).directory(directory).start();
  }

  long residentBytes(Process solver) {
    long kibibytes = 0;
    for (long pid : members(solver)) {
      Matcher resident = RESIDENT.matcher(read(pid + "/status"));
      kibibytes += resident.find() ? Long.parseLong(resident.group(1)) : 0;
    }
    return kibibytes * 1024;
  }

  /** Ends the solver and all it started, looking again for children born meanwhile. */
  void kill(Process solver) {
    Set<Long> killed = new HashSet<>();
    for (Set<Long> found = members(solver); killed.addAll(found); found = members(solver)) {
      found.forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly));
    }
  }

  @Override
  public void close() throws IOException {
    watchdog.getOutputStream().close();
  }

  private Set<Long> members(Process solver) {
    Set<Long> members = new HashSet<>();
    if (solver.isAlive()) {
      members.add(solver.pid());
      solver.descendants().forEach(child -> members.add(child.pid()));
    }
    String[] entries = PROC.list();
    // Unrelated processes are read only once, so a run costs the same on a crowded machine.
    Set<String> stillUnrelated = new HashSet<>();
    for (String entry : entries == null ? new String[0] : entries) {
      if (!Character.isDigit(entry.charAt(0))) {
        continue;
      }
      if (!unrelated.contains(entry) && read(entry + "/limits").contains(markBytes)) {
        members.add(Long.valueOf(entry));
      } else {
        stillUnrelated.add(entry);
      }
    }
    unrelated = stillUnrelated;
    return members;
  }

  private static ProcessBuilder shell(String script, String argument) {
    List<String> command = new ArrayList<>(NEW_SESSION);
    command.addAll(List.of("/bin/sh", "-c", script, "sh", argument));
    return new ProcessBuilder(command);
  }

  private static String read(String procFile) {
    try {
      return Files.readString(Path.of(PROC.getPath(), procFile), StandardCharsets.ISO_8859_1);
    } catch (IOException processEnded) {
      return "";
    }
  }
}
