package dev.nimsum.judge.process;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Spares a compiled solver the shell, whose start takes about as long as a small batch. */
final class PlainCommand {
  private static final String WORD = "[\\w./:,+@-]++|'[^']*+'";
  private static final Pattern ONE_WORD = Pattern.compile(WORD);
  private static final Pattern ONLY_WORDS = Pattern.compile("(?:(?:" + WORD + ")(?: ++|\\z))++");
  private static final byte[] ELF = {0x7f, 'E', 'L', 'F'};

  private PlainCommand() {}

  /** The program and arguments that do what {@code sh -c} does with the command in that folder. */
  static List<String> words(String command, File directory) {
    if (ONLY_WORDS.matcher(command).matches()) {
      List<String> words =
          ONE_WORD.matcher(command).results().map(word -> word.group().replace("'", "")).toList();
      if (isBinary(words.get(0), directory)) {
        return words;
      }
    }
    return List.of("/bin/sh", "-c", command);
  }

  /** A name with no folder may be one of the shell's own commands. */
  private static boolean isBinary(String program, File directory) {
    File file = program.startsWith("/") ? new File(program) : new File(directory, program);
    if (!program.contains("/") || program.startsWith("-") || !file.isFile() || !file.canExecute()) {
      return false;
    }
    try (InputStream start = new FileInputStream(file)) {
      return Arrays.equals(start.readNBytes(ELF.length), ELF);
    } catch (IOException unreadable) {
      return false;
    }
  }
}
