package dev.nimsum.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.cli.process.Invocation;
import dev.nimsum.cli.process.OptionNames;
import dev.nimsum.cli.syntax.Subcommand;
import dev.nimsum.error.Setting;
import dev.nimsum.testing.Cli;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

class HelpTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("(?m)^  .*?\\bnimsum ((?:.*\\\\\n)*[^<)\n]*)");

  /** The command line itself comes first. */
  private static Stream<CommandLine> commands() {
    CommandLine root = parser();
    return Stream.concat(Stream.of(root), root.getSubcommands().values().stream());
  }

  @Test
  void theShortHelpFitsOneScreen() {
    assertThat(commands())
        .hasSizeGreaterThan(7)
        .allSatisfy(
            command -> {
              String help = help(command, "-h");
              assertFitsOneScreen(help);
              assertThat(help).containsPattern(EXAMPLE).endsWith(" --help\n");
            });
  }

  @Test
  void noCommandShowsTheShortHelp() {
    String said = Cli.run().exits(2).err();
    assertFitsOneScreen(said);
    assertThat(said).endsWith(Cli.run("-h").out());
  }

  @Test
  void theFullHelpListsEachOptionOnce() {
    assertThat(commands())
        .allSatisfy(
            command -> {
              List<String> lines = help(command, "--help").lines().toList();
              assertThat(lines).allMatch(line -> line.length() <= 80);
              for (OptionSpec option : command.getCommandSpec().options()) {
                String row = "  " + String.join(", ", option.names()) + "( \\S+)?  +\\S.*";
                assertThat(lines).filteredOn(line -> line.matches(row)).as(row).hasSize(1);
              }
            });
  }

  @Test
  void theFullHelpSaysWhatExcludesWhat() {
    assertThat(Cli.run("label", "--help").lines())
        .contains(
            "  --input | --input-table",
            "  --moves --add --no-grundy --keep | --sum-by --step-column");
  }

  @Test
  void everyExampleParses() {
    List<String> examples =
        commands()
            .map(command -> help(command, "--help"))
            .flatMap(help -> EXAMPLE.matcher(help.substring(help.indexOf("\nGeneral:"))).results())
            .map(example -> example.group(1).replace("\\\n", "").replaceFirst(".* -- ", "").strip())
            .toList();
    assertThat(examples).hasSizeGreaterThan(20);
    for (String example : examples) {
      ParseResult parsed = parser().parseArgs(example.split(" +", -1));
      ((Subcommand) parsed.subcommand().commandSpec().commandLine()).refuseRivals();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "lable,                    nimsum",
    "verify --outptu x,        nimsum verify",
    "label --input x,          nimsum label",
    "table nim,                nimsum table",
    "solve nim --max-moves 0,  nimsum solve",
  })
  void aUsageErrorPointsAtTheHelp(String typed, String command) {
    String said = Cli.run((Object[]) typed.split(" ", -1)).exits(2).err();
    assertThat(said).endsWith("\nSee " + command + " -h, or --help for all options.\n");
    assertThat(said)
        .hasLineCount(said.contains("Did you mean") || said.contains("Possible") ? 3 : 2);
  }

  @Test
  void verboseShowsTheCodeOfARefusal() {
    assertThat(Cli.run("solve", "nim", "--nope", "--verbose").err()).contains("' [bad_setting]\n");
    assertThat(Cli.run("variants", "--game=a=none.rules", "--verbose").err())
        .endsWith("can be read [bad_input]\n");
    assertThat(Cli.run("variants", "--game=a=none.rules").exits(2).err()).endsWith("can be read\n");
  }

  @Test
  void everySettingIsAnOption() {
    Set<Setting> ofSparkSubmit = EnumSet.range(Setting.CONF, Setting.PACKAGES);
    assertThat(commands().flatMap(command -> command.getCommandSpec().options().stream()))
        .map(OptionSpec::longestName)
        .containsAll(
            Stream.of(Setting.values())
                .filter(setting -> !ofSparkSubmit.contains(setting))
                .map(OptionNames.INSTANCE::of)
                .toList());
  }

  private static void assertFitsOneScreen(String text) {
    assertThat(text.lines()).hasSizeLessThan(24).allMatch(line -> line.length() <= 80);
  }

  private static String help(CommandLine command, String option) {
    return (command.getParent() == null
            ? Cli.run(option)
            : Cli.run(command.getCommandName(), option))
        .exits(0)
        .out();
  }

  private static CommandLine parser() {
    return new Main(new Invocation(new String[0], false)).parser();
  }
}
