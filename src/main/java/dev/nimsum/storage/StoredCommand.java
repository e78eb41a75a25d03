package dev.nimsum.storage;

import java.io.File;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What files may keep of a shell command: the program's name, and the arguments that are files. Any
 * other word may be a secret, whatever it looks like.
 *
 * @param isWhole whether nothing is left out, so that the {@code text} can be run
 * @param leftOut the other words, their values and their runs of letters and digits, longest first
 */
public record StoredCommand(String text, boolean isWhole, List<String> leftOut)
    implements Serializable {
  /** A word as the shell cuts it (group 1), or one character of an operator. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)((?:'[^']*+'?|\"(?:[^\"\\\\]++|\\\\.?)*+\"?|\\\\.?|[^ \t\n'\"\\\\;&|<>()]++)++)|[^ \t]");

  /** After any of these, only a shell can tell which word is the program. */
  private static final Pattern NEEDS_SHELL = Pattern.compile("[`<>(#]|\\$[{']");

  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_./~$+-]+");
  private static final Pattern RUN = Pattern.compile("[\\p{L}\\p{N}_-]+");
  private static final int SHORTEST_MASKED = 3;

  /** A message may show just a part of a word. A shorter one is in many by chance. */
  private static final int SHORTEST_PART = 6;

  public static StoredCommand of(String command) {
    List<String> kept = new ArrayList<>();
    Set<String> leftOut = new TreeSet<>();
    List<MatchResult> tokens = TOKEN.matcher(command.strip()).results().toList();
    boolean seeksProgram = true;
    for (MatchResult token : tokens) {
      String word = token.group();
      String plain = word.replaceAll("['\"\\\\]", "");
      seeksProgram &= !NEEDS_SHELL.matcher(word).find();
      boolean isProgram = seeksProgram && token.group(1) != null && !word.contains("=");
      if ((isProgram && NAME.matcher(plain).matches()) || isFile(plain)) {
        kept.add(word);
      } else {
        leftOut.add(plain);
        leftOut.add(plain.substring(plain.indexOf('=') + 1));
        RUN.matcher(word + " " + plain).results().forEach(run -> leftOut.add(run.group()));
      }
      seeksProgram &= !isProgram;
    }
    return new StoredCommand(
        String.join(" ", kept),
        kept.size() == tokens.size(),
        leftOut.stream().sorted(Comparator.comparingInt(String::length).reversed()).toList());
  }

  /** Here, or among those that spark-submit ships. */
  private static boolean isFile(String word) {
    String shipped =
        System.getProperty("spark.files", "")
            + ","
            + System.getProperty("spark.yarn.dist.files", "");
    return new File(word).isFile()
        || Arrays.stream(shipped.split(",", -1))
            .anyMatch(path -> path.endsWith("/" + word.replaceFirst("^\\./", "")));
  }

  /** What the program has printed, with stars where it repeats what is left out. */
  public String mask(String printed) {
    String masked = printed;
    for (String word : leftOut) {
      masked = word.length() < SHORTEST_PART ? masked : masked.replace(word, "***");
    }
    return RUN.matcher(masked).replaceAll(run -> isLeftOut(run.group()) ? "***" : "$0");
  }

  private boolean isLeftOut(String run) {
    return run.length() < SHORTEST_PART
        ? run.length() >= SHORTEST_MASKED && leftOut.contains(run)
        : leftOut.stream().anyMatch(word -> word.contains(run));
  }
}
