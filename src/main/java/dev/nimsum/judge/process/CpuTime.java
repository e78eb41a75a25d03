package dev.nimsum.judge.process;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads user plus system time, in nanoseconds, from the places where a system shows it. */
final class CpuTime {
  private static final long TICK_NANOS = 10_000_000;
  private static final Pattern MINUTES_AND_SECONDS = Pattern.compile("(\\d+)[m:](\\d+[.,]\\d+)");

  private CpuTime() {}

  /** The time of a shell's children, from the two lines that its {@code times} prints. */
  static long ofChildren(String times) {
    return sum(times.substring(times.indexOf('\n') + 1));
  }

  /** The time of a process and of the children that it has waited for, from its files in /proc. */
  static long ofProcess(String stat, String schedstat) {
    // The program's name comes first, and may hold anything.
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1);
    if (fields.length < 15) {
      return 0;
    }
    long own = (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) * TICK_NANOS;
    long children = (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) * TICK_NANOS;
    // This is not rounded down to ticks, but knows only the first thread.
    long exact = schedstat.isEmpty() ? 0 : Long.parseLong(schedstat.split(" ", -1)[0]);
    return Math.max(own, exact) + children;
  }

  /** The same for several processes on macOS, where Java knows no time but its own. */
  static long askPs(Collection<Long> pids) {
    String list = pids.stream().map(String::valueOf).collect(Collectors.joining(","));
    ProcessBuilder ps = new ProcessBuilder("/bin/ps", "-S", "-o", "time=", "-p", list);
    try (InputStream lines = ps.redirectError(Redirect.DISCARD).start().getInputStream()) {
      return sum(new String(lines.readAllBytes(), StandardCharsets.ISO_8859_1));
    } catch (IOException noPs) {
      return 0;
    }
  }

  /** Adds up times that are spelled as {@code 1m2.345s} or {@code 1:02.34}. */
  static long sum(String text) {
    return MINUTES_AND_SECONDS
        .matcher(text)
        .results()
        .mapToDouble(
            time ->
                60 * Double.parseDouble(time.group(1))
                    + Double.parseDouble(time.group(2).replace(',', '.')))
        .mapToLong(seconds -> Math.round(seconds * 1e9))
        .sum();
  }
}
