package dev.nimsum.cli.syntax;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Which options exclude each other, as a command's exclusive {@code ArgGroup}s say. Each option or
 * subgroup of such a group is a side, and the options of one side go with none of another.
 */
final class Rivals {
  private final List<ArgGroupSpec> groups;

  Rivals(List<ArgGroupSpec> groups) {
    this.groups = groups;
  }

  /** For each exclusive group, the options of each of its sides. */
  List<List<List<OptionSpec>>> choices() {
    List<List<List<OptionSpec>>> choices = new ArrayList<>();
    collect(groups, choices);
    return choices;
  }

  private static void collect(List<ArgGroupSpec> groups, List<List<List<OptionSpec>>> choices) {
    for (ArgGroupSpec group : groups) {
      if (group.exclusive()) {
        List<List<OptionSpec>> sides = new ArrayList<>();
        for (OptionSpec option : group.options()) {
          sides.add(List.of(option));
        }
        for (ArgGroupSpec side : group.subgroups()) {
          sides.add(side.allOptionsNested());
        }
        choices.add(sides);
      }
      collect(group.subgroups(), choices);
    }
  }

  /** The names of the options that do not go with this one. */
  List<String> of(String name) {
    List<String> rivals = new ArrayList<>();
    for (List<List<OptionSpec>> sides : choices()) {
      List<String> others = new ArrayList<>();
      boolean takesPart = false;
      for (List<OptionSpec> side : sides) {
        List<String> names = side.stream().map(OptionSpec::longestName).toList();
        if (names.contains(name)) {
          takesPart = true;
        } else {
          others.addAll(names);
        }
      }
      if (takesPart) {
        rivals.addAll(others);
      }
    }
    return rivals;
  }

  /** Whether an option that was given has a value that excludes its rivals. */
  static boolean excludes(OptionSpec option) {
    Object value = option.getValue();
    return !Boolean.FALSE.equals(value)
        && !String.valueOf(value).matches("(?i)" + compatibleValues(option));
  }

  static boolean canExclude(OptionSpec option) {
    return !compatibleValues(option).equals(Compatible.ALWAYS);
  }

  private static String compatibleValues(OptionSpec option) {
    Compatible compatible = ((Field) option.userObject()).getAnnotation(Compatible.class);
    return compatible == null ? "(?!)" : compatible.value();
  }
}
