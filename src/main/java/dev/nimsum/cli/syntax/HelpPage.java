package dev.nimsum.cli.syntax;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * A command's help, made from its declarations: one screen for {@code -h}, and all of it for {@code
 * --help}.
 */
public final class HelpPage {
  private static final int WIDTH = 80;
  private static final String GENERAL = "General";

  private final CommandLine command;
  private final CommandSpec spec;
  private final Guide guide;

  public HelpPage(CommandLine command) {
    this.command = command;
    spec = command.getCommandSpec();
    guide = spec.userObject().getClass().getAnnotation(Guide.class);
  }

  public String brief() {
    List<ArgSpec> main = new ArrayList<>(spec.positionalParameters());
    Stream.of(guide.mainOptions()).map(spec::findOption).forEach(main::add);
    return paragraphs(
        usage(HelpPage::firstSentence),
        commands(),
        table(main, HelpPage::firstSentence),
        guide.examples(),
        "All options: "
            + spec.qualifiedName()
            + (spec.subcommands().isEmpty() ? "" : " [COMMAND]")
            + " --help\n");
  }

  public String full() {
    List<String> parts = new ArrayList<>();
    parts.add(usage(HelpPage::whole));
    parts.add(commands());
    parts.add(table(spec.positionalParameters(), HelpPage::whole));
    byHeading()
        .forEach(
            (heading, options) -> parts.add(heading + ":\n" + table(options, HelpPage::whole)));
    parts.add(choices());
    parts.add(guide.examples() + guide.moreExamples());
    parts.add(titled("Exit codes:", table(spec.usageMessage().exitCodeList())));
    return paragraphs(parts.toArray(String[]::new));
  }

  /** The one line that follows a usage error. */
  public static String pointer(CommandLine command) {
    return "See %s -h, or --help for all options."
        .formatted(command.getCommandSpec().qualifiedName());
  }

  private String usage(Function<String[], String> part) {
    return "Usage: "
        + spec.usageMessage().customSynopsis()[0]
        + "\n"
        + wrap(part.apply(spec.usageMessage().description()), 0);
  }

  private String commands() {
    Map<String, String> rows = new LinkedHashMap<>();
    spec.subcommands()
        .forEach(
            (name, each) ->
                rows.put(name, firstSentence(each.getCommandSpec().usageMessage().description())));
    return table(rows);
  }

  private String choices() {
    StringBuilder lines = new StringBuilder();
    if (command instanceof Subcommand subcommand) {
      for (List<List<OptionSpec>> sides : subcommand.rivals().choices()) {
        lines
            .append("  ")
            .append(wrap(sides.stream().map(HelpPage::names).collect(joining(" | ")), 6));
      }
    }
    return titled("Options on different sides of a | exclude each other:", lines.toString());
  }

  private static String names(List<OptionSpec> side) {
    return side.stream()
        .filter(Rivals::canExclude)
        .map(OptionSpec::longestName)
        .collect(joining(" "));
  }

  /** In the order in which they are declared, with those that every command has at the end. */
  private Map<String, List<OptionSpec>> byHeading() {
    Map<Object, OptionSpec> left = new LinkedHashMap<>();
    spec.options().forEach(option -> left.put(option.userObject(), option));
    Map<String, List<OptionSpec>> sections = new LinkedHashMap<>();
    visit(
        spec.userObject().getClass(),
        GENERAL,
        (field, heading) -> {
          if (!heading.equals(GENERAL) && left.containsKey(field)) {
            sections.computeIfAbsent(heading, first -> new ArrayList<>()).add(left.remove(field));
          }
        });
    sections.put(GENERAL, List.copyOf(left.values()));
    return sections;
  }

  /** Visits the fields of a class, its mixins and its groups, each with its nearest heading. */
  private static void visit(Class<?> type, String outer, BiConsumer<Field, String> visitor) {
    for (Field field : type.getDeclaredFields()) {
      String heading = heading(field, heading(type, outer));
      if (field.isAnnotationPresent(Mixin.class) || field.isAnnotationPresent(ArgGroup.class)) {
        visit(field.getType(), heading, visitor);
      } else {
        visitor.accept(field, heading);
      }
    }
    if (type.getSuperclass() != null) {
      visit(type.getSuperclass(), outer, visitor);
    }
  }

  private static String heading(AnnotatedElement element, String outer) {
    Heading own = element.getAnnotation(Heading.class);
    return own == null ? outer : own.value();
  }

  private String table(List<? extends ArgSpec> arguments, Function<String[], String> part) {
    Map<String, String> rows = new LinkedHashMap<>();
    arguments.forEach(each -> rows.put(usageOf(each), part.apply(each.description())));
    return table(rows);
  }

  private static String usageOf(ArgSpec argument) {
    String value = argument.paramLabel();
    if (!argument.splitRegex().isEmpty()) {
      value += argument.splitRegex() + "...";
    } else if (argument.arity().max() > 1 || (argument.isPositional() && argument.isMultiValue())) {
      value += "...";
    }
    return argument instanceof OptionSpec option
        ? String.join(", ", option.names()) + (option.typeInfo().isBoolean() ? "" : " " + value)
        : value;
  }

  private String table(Map<String, String> rows) {
    int width = rows.keySet().stream().mapToInt(String::length).max().orElse(0) + 2;
    StringBuilder lines = new StringBuilder();
    rows.forEach(
        (name, text) ->
            lines
                .append("  ")
                .append(command.getColorScheme().optionText(name))
                .append(" ".repeat(width - name.length()))
                .append(wrap(text, 2 + width)));
    return lines.toString();
  }

  /** For text that starts in this column. picocli's own wrapping would break words at a dot. */
  private static String wrap(String text, int column) {
    return Pattern.compile("(\\S.{0,%d}|\\S+)(?: |$)".formatted(WIDTH - column - 1))
        .matcher(text)
        .results()
        .map(line -> line.group(1))
        .collect(joining("\n" + " ".repeat(column), "", "\n"));
  }

  private static String whole(String[] description) {
    return String.join(" ", description);
  }

  private static String firstSentence(String[] description) {
    return whole(description).split("(?<=\\.) (?=[A-Z])", 2)[0];
  }

  private static String titled(String title, String body) {
    return body.isEmpty() ? "" : title + "\n" + body;
  }

  private static String paragraphs(String... parts) {
    return Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining("\n"));
  }
}
