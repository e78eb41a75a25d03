package dev.nimsum.judge.process;

import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Starts solvers, and keeps track of every process that they start in turn.
 *
 * <p>A child can leave its parent, its process group and its session, but it keeps its resource
 * limits. So all of them carry a random, huge {@code ulimit -m}, which Linux does not enforce but
 * shows in {@code /proc}. Without {@code /proc}, only the descendants of a live solver are found.
 *
 * <p>Only a parent learns how much CPU time a process has used in all, and Java does not pass that
 * on. So a shell stays between this JVM and the solver, and is the {@link Process} that callers
 * get.
 */
final class ProcessTracker implements Closeable {
  private static final File PROC = new File("/proc");
  private static final boolean HAS_PROC = new File(PROC, "self/limits").exists();
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");
  private static final long SMALLEST_MARK = 1L << 40;
  private static final int PARENT_WAITS = 100;
  private static final int PARENT_WAIT_MILLIS = 10;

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
      rm -f "$2"
      """;

  /**
   * Takes the mark, the file for the time, the solver's {@code LC_ALL} and its command. What a
   * shell says of a child that a signal has ended is not the solver's stderr.
   */
  private static final String PARENT =
      """
      exec 9>&2 2>/dev/null
      trap : HUP INT TERM
      ulimit -m "$1"
      (
        if [ -n "$3" ]; then LC_ALL=$3; else declare +x LC_ALL || unset LC_ALL; fi
        shift 3
        exec "$@" 2>&9 9>&-
      )
      set -- $? "$2"
      times >>"$2"
      exit "$1"
      """;

  /**
   * Bash tells milliseconds, and dash only hundredths. With these options it runs no user's file.
   */
  private static final List<String> PARENT_SHELL =
      new File("/bin/bash").canExecute()
          ? List.of("/bin/bash", "--norc", "-p")
          : List.of("/bin/sh");

  /** A session of its own keeps a solver's {@code kill 0} away from this JVM. */
  private static final List<String> NEW_SESSION =
      Stream.of("/usr/bin/setsid", "/bin/setsid")
          .filter(file -> new File(file).canExecute())
          .limit(1)
          .toList();

  private final long markKibibytes = SMALLEST_MARK + (new SecureRandom().nextLong() >>> 24);
  private final String markBytes = Long.toString(markKibibytes * 1024);
  private final Path timesFile = Files.createTempFile("nimsum-cpu-", "").toAbsolutePath();
  private final InputStream times = new FileInputStream(timesFile.toFile());
  private final Process watchdog;
  private Set<String> unrelated = new HashSet<>();

  ProcessTracker() throws IOException {
    watchdog =
        new ProcessBuilder(
                inNewSession(
                    List.of("/bin/sh", "-c", WATCHDOG, "sh", markBytes, timesFile.toString())))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
  }

  static boolean canMeasureMemory() {
    return HAS_PROC;
  }

  /** Only once the solver before it has been {@linkplain #kill killed}. */
  Process start(String command, File directory) throws IOException {
    ProcessBuilder parent = new ProcessBuilder(new ArrayList<>(PARENT_SHELL)).directory(directory);
    // Bash would spend time on loading a locale, and complain of one that is not installed.
    String locale = Objects.requireNonNullElse(parent.environment().put("LC_ALL", "C"), "");
    parent
        .command()
        .addAll(
            List.of(
                "-c", PARENT, "sh", Long.toString(markKibibytes), timesFile.toString(), locale));
    parent.command().addAll(inNewSession(PlainCommand.words(command, directory)));
    return parent.start();
  }

  long residentBytes(Process solver) {
    long kibibytes = 0;
    for (long pid : members(solver)) {
      Matcher resident = RESIDENT.matcher(read(pid + "/status"));
      kibibytes += resident.find() ? Long.parseLong(resident.group(1)) : 0;
    }
    return kibibytes * 1024;
  }

  /** The CPU time so far of a solver that has not been killed. */
  long cpuNanos(Process solver) {
    return cpuNanos(members(solver));
  }

  /**
   * Ends the solver and all it started, looking again for children born meanwhile. Returns the CPU
   * time that they have used.
   */
  long kill(Process solver) throws IOException {
    boolean hadEnded = !solver.isAlive();
    Set<Long> found = members(solver);
    long ofLiving = cpuNanos(found);
    Set<Long> killed = new HashSet<>();
    // The parent is spared, to tell the time. It may not even have started the solver yet.
    for (int waits = 0; ; found = members(solver)) {
      if (killed.addAll(found)) {
        found.forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly));
      } else if (awaitParent(solver) || ++waits == PARENT_WAITS) {
        break;
      }
    }
    if (solver.isAlive()) {
      solver.toHandle().destroyForcibly();
    }
    long told = CpuTime.ofChildren(new String(times.readAllBytes(), StandardCharsets.ISO_8859_1));
    // Of a solver that was killed, the parent hears nothing about the children that died with it.
    return hadEnded ? told + ofLiving : Math.max(told, ofLiving);
  }

  @Override
  public void close() throws IOException {
    try (times) {
      watchdog.getOutputStream().close();
      Files.deleteIfExists(timesFile);
    }
  }

  private static boolean awaitParent(Process solver) {
    try {
      return solver.waitFor(PARENT_WAIT_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
      return true;
    }
  }

  private static long cpuNanos(Set<Long> pids) {
    if (!HAS_PROC && !pids.isEmpty()) {
      return CpuTime.askPs(pids);
    }
    return pids.stream()
        .mapToLong(pid -> CpuTime.ofProcess(read(pid + "/stat"), read(pid + "/schedstat")))
        .sum();
  }

  /** Without the parent shell. Parents come first, so a child that ends is not counted twice. */
  private Set<Long> members(Process solver) {
    Set<Long> members = new LinkedHashSet<>();
    if (solver.isAlive()) {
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
    members.remove(solver.pid());
    return members;
  }

  private static List<String> inNewSession(List<String> command) {
    return Stream.concat(NEW_SESSION.stream(), command.stream()).toList();
  }

  private static String read(String procFile) {
    try {
      return Files.readString(Path.of(PROC.getPath(), procFile), StandardCharsets.ISO_8859_1);
    } catch (IOException processEnded) {
      return "";
    }
  }
}
