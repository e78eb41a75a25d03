package dev.nimsum.sample.require;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.sample.require.Requirement.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the text of one requirement, given the names that it may use. */
record RequirementParser(String text, List<Operand> names) {
  private static final Pattern CALL =
      Pattern.compile("(?i)(sorted|distinct)\\s*\\(\\s*(\\w+)\\s*\\)");
  private static final Pattern SIGN = Pattern.compile("<=|>=|!=|[<>≤≥≠]");

  /** A chain such as {@code L <= R <= 100} gives one for each link. */
  List<Requirement> parse() {
    Matcher call = CALL.matcher(text);
    if (call.matches()) {
      Operand list = operand(call.group(2));
      if (!list.isList()) {
        throw mistake(Message.of("%s is one number in each case; name a list", list.name()));
      }
      Kind kind = Kind.valueOf(call.group(1).toUpperCase(Locale.ROOT));
      return List.of(new Requirement(text, kind, list, list));
    }
    List<String> signs = SIGN.matcher(text).results().map(MatchResult::group).toList();
    if (signs.isEmpty()) {
      throw malformed();
    }
    String[] sides = SIGN.split(text, -1);
    List<Requirement> links = new ArrayList<>();
    for (int i = 0; i < signs.size(); i++) {
      links.add(compare(operand(sides[i].strip()), signs.get(i), operand(sides[i + 1].strip())));
    }
    if (links.size() > 1 && links.stream().anyMatch(link -> link.kind() == Kind.UNEQUAL)) {
      throw mistake(Message.of("a chain with != is ambiguous; give each pair on its own"));
    }
    return links;
  }

  private Requirement compare(Operand left, String sign, Operand right) {
    if (left.term().equals(right.term())
        || (left.term() instanceof Term.Place one
            && right.term() instanceof Term.Place other
            && one.width() != other.width())) {
      throw mistake(
          Message.of(
              "it compares %s with itself; for the numbers of one list, use sorted or distinct",
              left.name()));
    }
    if (left.term() instanceof Term.Literal && right.term() instanceof Term.Literal) {
      throw malformed();
    }
    return switch (sign) {
      case "<" -> new Requirement(text, Kind.LESS, left, right);
      case ">" -> new Requirement(text, Kind.LESS, right, left);
      case "<=", "≤" -> new Requirement(text, Kind.AT_MOST, left, right);
      case ">=", "≥" -> new Requirement(text, Kind.AT_MOST, right, left);
      default -> new Requirement(text, Kind.UNEQUAL, left, right);
    };
  }

  private Operand operand(String word) {
    if (!word.matches("[A-Za-z]\\w*")) {
      try {
        return new Operand(word, new Term.Literal(Long.parseLong(word)), false);
      } catch (NumberFormatException notANumber) {
        throw malformed();
      }
    }
    // A layout may have both the count n and the column N.
    return names.stream()
        .filter(known -> known.name().equals(word))
        .findFirst()
        .or(
            () ->
                names.stream()
                    .filter(known -> known.term().equals(Operand.column(word, false).term()))
                    .findFirst())
        .orElseThrow(() -> unknown(word));
  }

  private UsageException unknown(String word) {
    return mistake(
        Message.of(
            "a case has no %s; the layout and %s give it %s",
            word,
            Setting.PARAM,
            names.isEmpty()
                ? "no names"
                : names.stream().map(Operand::name).collect(Collectors.joining(", "))));
  }

  private UsageException malformed() {
    return mistake(
        Message.of(
            "expected sorted(X), distinct(X), or a name that <, <=, >, >= or != compares with another or with a whole number, as in 'L <= R'"));
  }

  private UsageException mistake(Message what) {
    return Refusal.BAD_SETTING.because("%s %s: %s", Setting.REQUIRE, Rejection.quote(text), what);
  }
}
