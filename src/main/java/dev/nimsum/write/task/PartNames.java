package dev.nimsum.write.task;

import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a run names its part files: {@code part-00007.csv}, and {@code part-00007_001.csv} for one
 * more by the same task.
 *
 * @param tag follows {@code part-} where the files will stand beside those of other runs
 * @param hidden whether they get their names only when they are put in place. Until then they are
 *     called {@code .staged-00007~csv}, which no reader's pattern matches.
 */
public record PartNames(@Nullable String tag, boolean hidden) implements Serializable {
  private static final String SHOWN = "part-";
  private static final String HIDDEN = ".staged-";
  private static final Pattern PART =
      Pattern.compile("(?:part|\\.staged)-(?:\\w+Z-\\w+-)?(\\d+)(?:_(\\d+))?[.~][a-z0-9_.~]+");

  String of(int task, int earlier, String suffix) {
    String name =
        start()
            + String.format(Locale.ROOT, "%05d", task)
            + (earlier == 0 ? "" : String.format(Locale.ROOT, "_%03d", earlier))
            + suffix;
    return hidden ? hide(name) : name;
  }

  /** Whether a file is a part of this run, if no other run has files with the same tag. */
  public boolean isOwn(String name) {
    return isPart(name) && reveal(name).startsWith(start());
  }

  /** How the names of the parts start once they are in place. */
  public String start() {
    return SHOWN + (tag == null ? "" : tag + "-");
  }

  public static boolean isPart(String name) {
    return PART.matcher(name).matches();
  }

  /** Any name that is not a part's stays as it is. */
  public static String hide(String name) {
    return name.startsWith(SHOWN) && isPart(name)
        ? HIDDEN + name.substring(SHOWN.length()).replace('.', '~')
        : name;
  }

  public static String reveal(String name) {
    return name.startsWith(HIDDEN) && isPart(name)
        ? SHOWN + name.substring(HIDDEN.length()).replace('~', '.')
        : name;
  }

  /** The parts in a folder, in the order of their tasks. */
  public static List<StoredPath> partsIn(StoredPath folder) throws IOException {
    return folder.list().stream()
        .filter(entry -> isPart(entry.name()))
        .sorted(Comparator.comparingLong(PartNames::rank))
        .toList();
  }

  private static long rank(StoredPath part) {
    Matcher name = PART.matcher(part.name());
    name.matches();
    return (Long.parseLong(name.group(1)) << 32)
        + (name.group(2) == null ? 0 : Long.parseLong(name.group(2)));
  }
}
