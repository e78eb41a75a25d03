package dev.nimsum.judge.submission;

import dev.nimsum.judge.process.Program;
import java.util.List;
import java.util.stream.Collectors;

/** The languages of submissions, and how judges usually build and start each. */
enum Language {
  CPP("cpp|cc|cxx|c\\+\\+|C", "g++ -std=gnu++2a -O2 -DONLINE_JUDGE -o a.out %s"),
  C("c", "gcc -O2 -DONLINE_JUDGE -o a.out %s -lm"),
  JAVA("java", "javac -encoding UTF-8 -d classes %s"),
  PYTHON("py|py3", "python3 -I -m py_compile %s");

  private final String endings;
  private final String compiler;

  Language(String endings, String compiler) {
    this.endings = endings;
    this.compiler = compiler;
  }

  boolean isOf(String file) {
    return file.matches("(?s).*\\.(" + endings + ")");
  }

  String compile(List<String> files) {
    return compiler.formatted(files.stream().map(Language::word).collect(Collectors.joining(" ")));
  }

  /**
   * The command that starts what was compiled. Judges allow deep recursion, and so does this.
   *
   * @param main the class or the script to start with
   */
  String start(String main) {
    return switch (this) {
      case C, CPP -> "{ ulimit -s 524288 2>/dev/null; ./a.out; }";
      case JAVA -> "java -Xss512m -XX:+UseSerialGC -cp classes " + Program.quote(main);
      case PYTHON -> "python3 " + word(main);
    };
  }

  /** What a person would type to run these files, from another folder. */
  String recipe(String folder, List<String> files, String main) {
    List<String> paths = files.stream().map(file -> folder + "/" + file).toList();
    if (this == PYTHON) {
      return start(folder + "/" + main);
    }
    // This way the class need not be named as its file is.
    return this == JAVA && files.size() == 1
        ? "java " + word(paths.get(0))
        : compile(paths) + " && " + start(main);
  }

  private static String word(String file) {
    return Program.quote(file.matches("(?s)[-@].*") ? "./" + file : file);
  }
}
