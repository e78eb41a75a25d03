package dev.nimsum.protocol;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The line with which either player of an interactive game tells a move. */
public final class MoveFormat implements Serializable {
  public static final String PILE = "{move_pile}";
  public static final String AT = "{move_at}";
  public static final String TAKE = "{move_take}";
  public static final String AFTER = "{after}";
  public static final String USUAL = PILE + " " + TAKE;

  private static final Pattern BRACES = Pattern.compile("\\{\\w*}");
  private static final Pattern TOKEN = Pattern.compile("\\{\\w*}|\\s+|\\S");
  private static final Pattern UNSEPARATED = Pattern.compile("}\\d*\\{");

  /** The placeholders that together tell a move. */
  private static final Set<Set<String>> COMPLETE =
      Set.of(
          Set.of(TAKE),
          Set.of(PILE, TAKE),
          Set.of(AT, TAKE),
          Set.of(PILE, AT, TAKE),
          Set.of(AFTER));

  /** What a line says. A number that the format lacks is 1, and one that is too large is -1. */
  public record Fields(long pile, long at, long take, String after) {}

  private final String text;
  private final String move;
  private final @Nullable String ending;
  private final List<String> placeholders;
  private final Pattern ofPiles;
  private final Pattern ofBoards;

  /** A bar may follow the move, and then the line for having none. */
  public MoveFormat(String text) {
    String[] halves = text.split("\\|", 2);
    this.text = text;
    move = halves[0].strip();
    ending = halves.length == 2 ? halves[1].strip() : null;
    placeholders = BRACES.matcher(move).results().map(MatchResult::group).toList();
    Set<String> distinct = Set.copyOf(placeholders);
    require(
        distinct.size() == placeholders.size() && COMPLETE.contains(distinct),
        "expected %s alone, or %s with %s, %s, both or neither".formatted(AFTER, TAKE, PILE, AT));
    require(!text.contains("/") && text.lines().count() == 1, "a move is one line, with no /");
    require(!UNSEPARATED.matcher(move).find(), "put a space or a sign between two numbers");
    require(
        ending == null || !(ending.isEmpty() || BRACES.matcher(ending).find()),
        "after the | expected the plain line that ends a game, such as 0 0");
    ofPiles = pattern("([-\\d\\s]*)");
    ofBoards = pattern("(\\S+)");
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s; %s", Setting.MOVE_FORMAT, Rejection.quote(text), otherwise);
    }
  }

  /** Beside an empty list of piles, a space is lost at the line's start or end. */
  private Pattern pattern(String position) {
    StringBuilder pattern = new StringBuilder();
    for (String token : TOKEN.matcher(move).results().map(MatchResult::group).toList()) {
      if (placeholders.contains(token)) {
        pattern.append(token.equals(AFTER) ? position : "(-?\\d+)");
      } else {
        pattern.append(token.isBlank() ? "(?:\\s++|^|$)" : Pattern.quote(token));
      }
    }
    return Pattern.compile(pattern.toString());
  }

  /** As the user has given it. */
  public String text() {
    return text;
  }

  public boolean has(String placeholder) {
    return placeholders.contains(placeholder);
  }

  /** What nimsum says when it cannot move; null for nothing. */
  public @Nullable String ending() {
    return ending;
  }

  /** Null if the line does not have this format. */
  public @Nullable Fields read(String line, boolean isBoards) {
    Matcher found = (isBoards ? ofBoards : ofPiles).matcher(line);
    return found.matches()
        ? new Fields(
            number(found, PILE),
            number(found, AT),
            number(found, TAKE),
            has(AFTER) ? found.group(1) : "")
        : null;
  }

  private long number(Matcher found, String placeholder) {
    try {
      return has(placeholder)
          ? Long.parseLong(found.group(placeholders.indexOf(placeholder) + 1))
          : 1;
    } catch (NumberFormatException tooLarge) {
      return -1;
    }
  }

  /** False if the line would have to name a pile, and cannot. */
  public boolean canWrite(Fields fields) {
    return fields.pile == 1 || has(PILE);
  }

  public String write(Fields fields) {
    return move.replace(PILE, Long.toString(fields.pile))
        .replace(AT, Long.toString(fields.at))
        .replace(TAKE, Long.toString(fields.take))
        .replace(AFTER, fields.after);
  }
}
