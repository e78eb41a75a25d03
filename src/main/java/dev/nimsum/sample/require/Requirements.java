package dev.nimsum.sample.require;

import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.sample.require.Requirement.Kind;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that a statement promises about each case.
 *
 * @param listedSet the key of the column that stands for the game's subtraction set, if one does
 */
public record Requirements(List<Requirement> all, @Nullable String listedSet)
    implements Serializable {
  public static final Requirements NONE = new Requirements(List.of(), null);

  /** Refuses a text that has no meaning with these names. */
  public static Requirements parse(
      List<String> texts, List<Operand> names, @Nullable String listedSet) {
    List<Requirement> all =
        texts.stream()
            .map(String::strip)
            .filter(text -> !text.isEmpty())
            .flatMap(text -> new RequirementParser(text, names).parse().stream())
            .toList();
    Requirements parsed = new Requirements(all, null);
    return listedSet != null && parsed.columns().contains(listedSet)
        ? new Requirements(all, listedSet)
        : parsed;
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  public boolean concernPiles() {
    return all.stream().anyMatch(Requirement::concernsPiles);
  }

  /** The keys of those that they name. */
  public List<String> columns() {
    return all.stream()
        .flatMap(Requirement::operands)
        .map(operand -> Term.source(operand.term()))
        .filter(Term.Column.class::isInstance)
        .map(column -> ((Term.Column) column).key())
        .distinct()
        .toList();
  }

  public boolean sort(Term list) {
    return state(Kind.SORTED, list);
  }

  boolean state(Kind kind, Term list) {
    return all.stream().anyMatch(each -> each.kind() == kind && each.left().term().equals(list));
  }

  /** Whether those hold that say nothing of the piles. */
  public boolean allow(Map<String, long[]> columns) {
    return all.stream().allMatch(each -> each.concernsPiles() || each.holds(new long[0], columns));
  }

  public Message describe() {
    return Message.of(
        "%s %s",
        Setting.REQUIRE,
        all.stream()
            .map(each -> Rejection.quote(each.text()))
            .distinct()
            .collect(Collectors.joining(", ")));
  }
}
