package dev.nimsum.protocol.layout;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.ProtocolName;
import dev.nimsum.protocol.layout.Item.Block;
import dev.nimsum.protocol.layout.Item.Count;
import dev.nimsum.protocol.layout.Item.Literal;
import dev.nimsum.protocol.layout.Item.Repeat;
import dev.nimsum.protocol.layout.Item.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the text of a layout, and shows a mistake at its place. */
final class LayoutParser {
  private static final Pattern TOKEN =
      Pattern.compile("\\s*(\\.\\.\\.|…|-?\\d+|[A-Za-z]\\w*|\\S|$)");
  private static final Pattern ROW_AS_COUNT = Pattern.compile("\\*\\s*row\\b");
  private static final Pattern WORDS = Pattern.compile("(?U)\\w+(\\|\\w+)+");
  private static final int LONGEST = 1000;
  private static final int DEEPEST = 20;

  private final String text;
  private final List<String> columns = new ArrayList<>();
  private final List<String> counts = new ArrayList<>();
  private final Map<String, Integer> unusedCounts = new LinkedHashMap<>();

  /** The counts and columns that a repeat may go by here. */
  private Map<String, Item> visible = new HashMap<>();

  /** Those of the piles so far; see {@link Value#place}. */
  private final TreeSet<Integer> places = new TreeSet<>();

  /** Where the first row stands; -1 if there is none so far. */
  private int firstRow = -1;

  private String token = "";
  private int start;
  private int end;
  private int depth;
  private boolean isInCase;
  private boolean isAfterCase;

  private boolean reachesEnd;

  private LayoutParser(String text) {
    this.text = text;
  }

  /** Messages call it by its {@code name}. */
  static InputLayout parse(ProtocolName name, String text, boolean listsSet) {
    if (text.length() > LONGEST) {
      throw Refusal.PAST_LIMIT.because(
          "%s is longer than %s characters, which is the limit", Setting.LAYOUT, LONGEST);
    }
    LayoutParser parser = new LayoutParser(text);
    parser.advance();
    Block root = new Block(parser.sequence(""), false);
    if (!parser.isAfterCase || (parser.places.isEmpty() && parser.firstRow < 0)) {
      throw parser.mistake(
          "expected a case with its piles, as in {n / pile*n}, or its rows, as in {n m / (row /)*n}");
    }
    BoardItems boards = parser.firstRow < 0 ? null : parser.boards(root);
    parser.unusedCounts.forEach(
        (count, place) -> {
          parser.start = place;
          throw parser.mistake(
              "the count %1$s repeats nothing; write *%1$s, or pile for a pile, or a capital for a column"
                  .formatted(count));
        });
    int width = boards == null ? parser.places.last() : 0;
    if (IntStream.rangeClosed(1, width)
            .mapToObj(place -> Length.of(root, value -> value.place() == place))
            .distinct()
            .count()
        > 1) {
      throw parser.mistake(
          "expected each of pile1 to pile%d equally often, as in {n / pile1*n / pile2*n}"
              .formatted(width));
    }
    return new InputLayout(name, root, parser.columns, parser.counts, boards, listsSet);
  }

  /** Takes the count that repeats nothing for the width. */
  private BoardItems boards(Block root) {
    Count width = null;
    for (Map.Entry<String, Integer> unused : unusedCounts.entrySet()) {
      start = unused.getValue();
      if (width != null || start > firstRow) {
        throw mistake(
            "the count %s repeats nothing, and only one such, before the rows, is their width; give it a capital, to keep it as a column"
                .formatted(unused.getKey()));
      }
      width = new Count(counts.indexOf(unused.getKey()));
    }
    unusedCounts.clear();
    start = firstRow;
    if (!places.isEmpty()) {
      throw mistake("a position is either piles or boards; write pile or row, but not both");
    }
    return BoardItems.of(root, width, this::mistake);
  }

  private void advance() {
    Matcher next = TOKEN.matcher(text);
    next.find(end);
    token = next.group(1).replace("…", "...");
    start = next.start(1);
    end = next.end();
  }

  private List<Item> sequence(String closer) {
    List<Item> items = new ArrayList<>();
    while (!token.equals(closer)) {
      if (token.isEmpty()) {
        throw mistake("expected " + closer);
      }
      items.add(repeated(single()));
    }
    return items;
  }

  private Item single() {
    Item item;
    if (token.equals("{") || token.equals("(")) {
      item = block(token.equals("{"));
    } else if (token.equals("/")) {
      item = new Item.LineEnd();
    } else if (isNumber()) {
      item = new Literal(number());
    } else if (token.matches("[A-Za-z]\\w*")) {
      item = named();
    } else {
      throw mistake("expected pile, row, a name, a number, /, { or (");
    }
    advance();
    return item;
  }

  private Block block(boolean isCase) {
    if (isCase && (isInCase || isAfterCase)) {
      throw mistake("a layout has one case; repeat it with * or ...");
    }
    if (++depth > DEEPEST) {
      throw mistake("groups lie more than " + DEEPEST + " deep");
    }
    Map<String, Item> outer = new HashMap<>(visible);
    isInCase |= isCase;
    advance();
    Block block = new Block(sequence(isCase ? "}" : ")"), isCase);
    isInCase &= !isCase;
    isAfterCase |= isCase;
    visible = block.holdsCase() ? outer : visible;
    depth--;
    return block;
  }

  private Item named() {
    if (token.matches("pile[1-4]?")) {
      if (!isInCase) {
        throw mistake("a pile belongs inside the case, { }");
      }
      int place = token.equals("pile") ? 0 : token.charAt(4) - '0';
      places.add(place);
      if (places.contains(0) && places.size() > 1) {
        throw mistake("write either pile, or pile1 to pile4, but not both");
      }
      return new Value(Item.PILES, place, List.of());
    }
    if (token.equals("row") && !ROW_AS_COUNT.matcher(text).find()) {
      if (!isInCase) {
        throw mistake("a row belongs inside the case, { }");
      }
      firstRow = firstRow < 0 ? start : firstRow;
      return new Item.Row();
    }
    if (token.equals("piles")) {
      throw mistake("write pile for each of them, as in pile*n");
    }
    if (isAfterCase) {
      throw mistake("a name must come before the cases that it holds for");
    }
    if (token.equals(token.toLowerCase(Locale.ROOT))) {
      if (counts.contains(token)) {
        throw mistake("this count has been given already");
      }
      unusedCounts.put(token, start);
      counts.add(token);
      visible.put(token, new Count(counts.size() - 1));
    } else if (!visible.containsKey(token)) {
      if (columns.stream().anyMatch(token::equalsIgnoreCase)) {
        throw mistake("there is such a column already, and letter case does not tell them apart");
      }
      columns.add(token);
      visible.put(token, new Value(columns.size(), 0, words()));
    }
    return Objects.requireNonNull(visible.get(token));
  }

  /** Those that follow the name of a column, as in {@code Starter=Ann|Bob}; or none. */
  private List<String> words() {
    if (!text.startsWith("=", end)) {
      return List.of();
    }
    Matcher choice = WORDS.matcher(text).region(end + 1, text.length());
    List<String> words = choice.lookingAt() ? List.of(choice.group().split("\\|")) : List.of();
    if (words.isEmpty() || words.stream().distinct().count() < words.size()) {
      start = end + 1;
      throw mistake("expected different words with | between them, as in Starter=Ann|Bob");
    }
    end = choice.end();
    return words;
  }

  private Item repeated(Item item) {
    if (!token.equals("*") && !token.equals("...")) {
      return item;
    }
    if (reachesEnd) {
      throw mistake(
          "the ... in here takes all the rest of the input, since a line end is just white space; use a count, or numbers that end it");
    }
    if (item.own().anyMatch(Count.class::isInstance)
        && item.own().noneMatch(Item.Row.class::isInstance)) {
      throw mistake("the count in here would be lost; give it a capital, to keep it as a column");
    }
    boolean isOpen = token.equals("...");
    advance();
    Repeat repeat = isOpen ? open(item) : counted(item);
    if (token.equals("*") || token.equals("...")) {
      throw mistake("put ( ) around a repeat to repeat it again");
    }
    return repeat;
  }

  private Repeat counted(Item item) {
    Item by = visible.get(token);
    if (by == null && (!isNumber() || number() < 1 || number() > CaseReader.MOST_NUMBERS)) {
      throw mistake(
          "expected a count that comes earlier, or a number from 1 to " + CaseReader.MOST_NUMBERS);
    }
    long more = by == null ? number() : 0;
    unusedCounts.remove(token);
    Matcher offset =
        Pattern.compile("[-+]\\d{1,6}(?!\\d)").matcher(text).region(end, text.length());
    if (by != null && offset.lookingAt()) {
      more = Long.parseLong(offset.group());
      end = offset.end();
    }
    advance();
    return new Repeat(item, by, more, null);
  }

  /** Its count has no name, and is never written. */
  private Repeat open(Item item) {
    List<Long> stop = new ArrayList<>();
    while (token.equals("/")) {
      advance();
    }
    for (; isNumber(); advance()) {
      stop.add(number());
    }
    if (stop.isEmpty() && !token.matches("[)}]?")) {
      throw mistake(
          "nothing can follow the end of the input; give the numbers that end the repeat");
    }
    reachesEnd |= stop.isEmpty();
    counts.add("");
    return new Repeat(item, new Count(counts.size() - 1), 0, stop);
  }

  private boolean isNumber() {
    return token.matches("-?\\d+");
  }

  private long number() {
    try {
      return Long.parseLong(token);
    } catch (NumberFormatException tooLarge) {
      throw mistake("expected a number up to 2^63-1");
    }
  }

  private UsageException mistake(String what) {
    return Refusal.BAD_SETTING.because(
        "%s, at character %s: %s%n  %s%n  %s^",
        Setting.LAYOUT, start + 1, what, text.replaceAll("\\p{Cc}", " "), " ".repeat(start));
  }
}
