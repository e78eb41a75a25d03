package dev.nimsum.cli.syntax;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.IAnnotatedElement;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * The parser of one command. It takes the options out of their {@code ArgGroup}s and checks the
 * groups itself, since picocli's check is blind to a config file's values, and would take {@code
 * --overwrite=false} for a rival of {@code --mode}. So a group's field is final, and never null.
 */
public final class Subcommand extends CommandLine {
  private final Rivals rivals;
  private final Set<OptionSpec> configured = Collections.newSetFromMap(new IdentityHashMap<>());

  public Subcommand(Class<?> command) {
    this(CommandSpec.forAnnotatedObject(command));
  }

  private Subcommand(CommandSpec declared) {
    super(withoutGroups(declared));
    rivals = new Rivals(declared.argGroups());
  }

  private static CommandSpec withoutGroups(CommandSpec declared) {
    CommandSpec flat =
        CommandSpec.wrapWithoutInspection(declared.userObject())
            .usageMessage(declared.usageMessage());
    for (OptionSpec option : declared.options()) {
      // picocli marks each option of an exclusive group as required.
      flat.addOption(
          option.toBuilder().required(option.group() == null && option.required()).build());
    }
    for (PositionalParamSpec parameter : declared.positionalParameters()) {
      flat.addPositional(parameter.toBuilder().build());
    }
    for (IAnnotatedElement field : declared.parentCommandElements()) {
      flat.addParentCommandElement(field);
    }
    for (IAnnotatedElement field : declared.specElements()) {
      try {
        field.setter().set(flat);
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
    return flat;
  }

  Rivals rivals() {
    return rivals;
  }

  /** Returns a config file's value for the option, or null if a rival of it is typed. */
  @Nullable String unlessOverruled(OptionSpec option, String value) {
    if (rivalsOf(option).anyMatch(rival -> isTyped(rival) && Rivals.excludes(rival))) {
      configured.remove(option);
      return null;
    }
    configured.add(option);
    return value;
  }

  /** Call it once the command line is parsed. */
  public void refuseRivals() {
    for (OptionSpec option : getCommandSpec().options()) {
      OptionSpec rival =
          isInForce(option)
              ? rivalsOf(option).filter(this::isInForce).findFirst().orElse(null)
              : null;
      if (rival != null) {
        throw new ParameterException(
            this,
            "%s and %s contradict each other; drop one%s"
                .formatted(
                    option.longestName(),
                    rival.longestName(),
                    isTyped(option) && isTyped(rival) ? "" : " from the config file"));
      }
    }
  }

  private Stream<OptionSpec> rivalsOf(OptionSpec option) {
    return rivals.of(option.longestName()).stream().map(getCommandSpec()::findOption);
  }

  private boolean isInForce(OptionSpec option) {
    return (isTyped(option) || configured.contains(option)) && Rivals.excludes(option);
  }

  /** Unlike a parse result, this is known by the time that picocli asks for defaults. */
  private static boolean isTyped(OptionSpec option) {
    return !option.typedValues().isEmpty();
  }
}
