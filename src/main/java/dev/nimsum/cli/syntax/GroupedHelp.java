package dev.nimsum.cli.syntax;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Lists a command's options under their {@link Heading}s, in the order in which they are declared.
 */
public final class GroupedHelp {
  private static final String OTHERS = "General";

  private GroupedHelp() {}

  public static String options(Help help) {
    Map<String, List<OptionSpec>> groups = new LinkedHashMap<>();
    help.commandSpec()
        .options()
        .forEach(
            option ->
                groups.computeIfAbsent(heading(option), first -> new ArrayList<>()).add(option));
    groups.put(OTHERS, Objects.requireNonNullElse(groups.remove(OTHERS), List.of()));
    StringBuilder text = new StringBuilder();
    groups.forEach(
        (heading, options) ->
            text.append(groups.size() == 1 ? "" : "\n" + heading + ":\n")
                .append(help.optionListExcludingGroups(options)));
    return text.toString();
  }

  private static String heading(OptionSpec option) {
    Heading heading =
        option.userObject() instanceof Field field
            ? Optional.ofNullable(field.getAnnotation(Heading.class))
                .orElse(field.getDeclaringClass().getAnnotation(Heading.class))
            : null;
    return heading == null ? OTHERS : heading.value();
  }
}
