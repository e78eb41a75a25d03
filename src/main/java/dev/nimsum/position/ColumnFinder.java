package dev.nimsum.position;

import dev.nimsum.batch.Schema;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the columns of one file by name, in any letter case, and refuses to break a tie. */
public final class ColumnFinder {
  public static final int NONE = -1;
  private static final int MOST_LISTED = 12;

  private final Schema schema;
  private final List<String> names;
  private final String source;
  private final Map<String, List<Integer>> byFoldedName = new HashMap<>();
  private final Set<Integer> passedOver = new HashSet<>();

  /** Messages name the {@code source}. */
  public ColumnFinder(Schema schema, String source) {
    this.schema = schema;
    names = schema.names();
    this.source = source;
    for (int i = 0; i < names.size(); i++) {
      byFoldedName.computeIfAbsent(ColumnChoices.fold(names.get(i)), n -> new ArrayList<>()).add(i);
    }
  }

  /** The place of the column that the user named in a setting. The exact spelling wins. */
  public int named(String name, Setting setting) {
    return named(name, Message.of("%s", setting));
  }

  /** The same, where words say what named it. */
  public int named(String name, Message namer) {
    List<Integer> matches = byFoldedName.getOrDefault(ColumnChoices.fold(name), List.of());
    List<Integer> exact = matches.stream().filter(i -> names.get(i).equals(name)).toList();
    if (matches.isEmpty()) {
      FieldPath path = FieldPath.follow(name, schema, source);
      if (path != null && path.rest() != null) {
        throw noField(source, name, path.obstacle(path.rest()), namer);
      }
      throw missing("no column " + Rejection.quote(name), Message.of("Correct %s", namer));
    }
    return only(exact.isEmpty() ? matches : exact, namer);
  }

  /** The refusal of a name that starts with a column's, and then meets an {@code obstacle}. */
  public static UsageException noField(String source, String name, String obstacle, Message namer) {
    return Refusal.BAD_INPUT.because(
        Message.of("%s has no field %s; %s", source, Rejection.quote(name), obstacle)
            .hint(". Correct %s", namer));
  }

  /** From now on, it finds this column only if it is {@link #named}. */
  void passOver(int place) {
    passedOver.add(place);
  }

  List<Integer> matching(String name) {
    return byFoldedName.getOrDefault(ColumnChoices.fold(name), List.of()).stream()
        .filter(place -> !passedOver.contains(place))
        .toList();
  }

  /** The one candidate, or {@link #NONE}; {@code chooser} is how the user would settle a tie. */
  int only(List<Integer> candidates, Message chooser) {
    if (candidates.size() > 1) {
      throw tie(candidates, chooser);
    }
    return candidates.isEmpty() ? NONE : candidates.get(0);
  }

  UsageException tie(List<Integer> candidates, Message chooser) {
    String rivals = list(candidates.stream().map(names::get).toList());
    return Refusal.BAD_INPUT.because(
        Message.of("%s has rival columns, %s", source, rivals).hint(". Choose with %s", chooser));
  }

  UsageException missing(String what, Message fix) {
    return Refusal.BAD_INPUT.because(
        Message.of(
                "%s has %s; its columns are %s", source, what, list(names.subList(0, schema.own())))
            .hint(". %s", fix));
  }

  public static String list(List<String> names) {
    return names.stream().limit(MOST_LISTED).map(Rejection::quote).collect(Collectors.joining(", "))
        + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "");
  }
}
