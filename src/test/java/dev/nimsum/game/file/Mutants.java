package dev.nimsum.game.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Copies of a rule file, each with one slip in its formula. */
final class Mutants {
  private static final Pattern FORMULA =
      Pattern.compile("(?s)(?:long grundy|boolean firstWins)\\((.*?)\\) \\{(.*?)\n}");
  private static final Pattern PARAM = Pattern.compile("(\\w+) = params\\[");
  private static final List<String> CASTS = List.of("(int)", "(short)", "(long) (double)");
  private static final List<Long> BOUNDS = List.of(32L, 1000L, 1_000_000L);
  private static final Map<String, String> SWAPS =
      new TreeMap<>(
          Map.of(
              " + ", " - ", " - ", " + ", " ^= ", " += ", " | ", " ^ ", " <= ", " < ", " > ",
              " >= ", " >= ", " > "));

  record Mutant(String slip, String text) {}

  private final String text;
  private final int from;
  private final String body;
  private final List<Mutant> made = new ArrayList<>();

  private Mutants(String text, MatchResult formula) {
    this.text = text;
    from = formula.start(2);
    body = formula.group(2);
  }

  static List<Mutant> of(String text) {
    MatchResult formula = FORMULA.matcher(text).results().findFirst().orElseThrow();
    Mutants mutants = new Mutants(text, formula);
    mutants.constantsOffByOne();
    mutants.narrowingCasts(formula.group(1).split(", ", -1));
    mutants.droppedCases();
    mutants.boundsOnParams();
    SWAPS.forEach((right, wrong) -> mutants.replaceEach(Pattern.quote(right), wrong));
    return mutants.made;
  }

  private void constantsOffByOne() {
    replaceEach("\\b\\d+\\b", "($0 + 1)");
    replaceEach("\\b\\d+\\b", "($0 - 1)");
  }

  private void narrowingCasts(String[] parameters) {
    for (String cast : CASTS) {
      for (String parameter : parameters) {
        String name = parameter.substring(parameter.indexOf(' ') + 1);
        replaceEach(
            "\\A",
            parameter.contains("[]")
                ? "for (int i = 0; i < %1$s.length; i++) %1$s[i] = %2$s %1$s[i];"
                    .formatted(name, cast)
                : "%1$s = %2$s %1$s;".formatted(name, cast));
      }
      if (!parameters[0].contains("[]")) {
        replaceEach("return (.*);", "return " + cast + " ($1);");
      }
    }
  }

  private void droppedCases() {
    replaceEach(" \\? ", " && false ? ");
    replaceEach(" \\? ", " || true ? ");
    replaceEach("\\.abs\\(\\)", "");
  }

  private void boundsOnParams() {
    for (MatchResult param : PARAM.matcher(text).results().toList()) {
      for (long bound : BOUNDS) {
        replaceEach(
            "\\A", "long %1$s = Math.min(this.%1$s, %2$s);".formatted(param.group(1), bound));
      }
    }
  }

  private void replaceEach(String pattern, String replacement) {
    for (Matcher found = Pattern.compile(pattern).matcher(body); found.find(); ) {
      String wrong = found.group().replaceFirst(pattern, replacement);
      made.add(
          new Mutant(
              "'%s' for '%s' at %s".formatted(wrong, found.group(), found.start()),
              text.substring(0, from + found.start())
                  + wrong
                  + text.substring(from + found.end())));
    }
  }
}
