package dev.nimsum;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.nimsum.error.UserError;
import dev.nimsum.notation.MoveText;
import dev.nimsum.play.Game;
import dev.nimsum.rules.Move;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** A package may use only those after it. */
  private static final List<String> LAYERS =
      List.of(
          "cli",
          "api",
          "sql",
          "job",
          "commit",
          "write",
          "read",
          "judge",
          "protocol",
          "format",
          "monitor",
          "storage",
          "position",
          "batch",
          "sample",
          "label",
          "game",
          "play",
          "solve",
          "notation",
          "rules",
          "theory",
          "spi",
          "error");

  private static final Path SOURCE = Path.of("src/main/java/dev/nimsum");
  private static final Pattern DECLARED_OPTION = Pattern.compile("\"(--[a-z][a-z-]*)\"");
  private static final Pattern OPTION = Pattern.compile("--[a-z][a-z-]*|\"--\" \\+");
  private static final List<String> SPARKS_OPTIONS =
      List.of("--jars", "--conf", "--packages", "--files", "--master", "--driver-memory");

  private static final JavaClasses NIMSUM =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.nimsum");

  @Test
  void everyPackageIsALayer() {
    assertThat(NIMSUM.getPackage("dev.nimsum").getSubpackages())
        .extracting(JavaPackage::getRelativeName)
        .isSubsetOf(LAYERS);
  }

  @Test
  void importsPointDown() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.subList(layer, LAYERS.size())))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(layer - 1, layer)))
          .check(NIMSUM);
    }
  }

  @Test
  void noPackagesImportEachOther() {
    slices().matching("dev.nimsum.(**)").should().beFreeOfCycles().check(NIMSUM);
  }

  @Test
  void everyPackageSaysItsJob() {
    assertThat(NIMSUM.getPackage("dev.nimsum").getSubpackagesInTree())
        .filteredOn(each -> !each.getClasses().isEmpty() && !each.isAnnotatedWith(NullMarked.class))
        .as("packages with no package-info.java")
        .isEmpty();
  }

  /** The names in {@code api} are released, and no other class takes one of them either. */
  @Test
  void eachNameIsUsedOnce() {
    assertThat(
            NIMSUM.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  /** {@code ClassHost} is the main class of a solver's process, and answers on its stdout. */
  @Test
  void onlyTheCommandLinePrints() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.nimsum.cli..")
        .and()
        .doNotHaveSimpleName("ClassHost")
        .should(ACCESS_STANDARD_STREAMS)
        .check(NIMSUM);
  }

  /** A message names a {@code Setting}, which each way in spells in its own terms. */
  @Test
  void onlyTheCommandLineNamesOptions() throws IOException {
    Set<String> options = new HashSet<>(SPARKS_OPTIONS);
    for (Path file : sources(SOURCE.resolve("cli"))) {
      DECLARED_OPTION
          .matcher(Files.readString(file))
          .results()
          .forEach(found -> options.add(found.group(1)));
    }
    assertThat(options).contains("--max-table", "--solver-class");
    for (Path file : sources(SOURCE)) {
      // That one reads the command lines in stored summaries, and shows no option to anybody.
      if (!file.startsWith(SOURCE.resolve("cli")) && !file.endsWith("SummaryHistory.java")) {
        assertThat(OPTION.matcher(Files.readString(file)).results().map(MatchResult::group))
            .as("options in %s", file)
            .noneMatch(found -> options.contains(found) || found.endsWith("+"));
      }
    }
  }

  /** That text leaves the settings unspelled. */
  @Test
  void noUserIsShownTheMessageForLogs() {
    noClasses()
        .should()
        .callMethodWhere(
            target(name("getMessage")).and(target(owner(assignableTo(UserError.class)))))
        .check(NIMSUM);
  }

  /** Others get a {@code WrittenMove}, and have no other way from text to a move. */
  @Test
  void onlyNotationParsesMoves() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.nimsum.notation")
        .should()
        .accessTargetWhere(
            target(owner(type(MoveText.class))).and(target(nameMatching("parse|isWellFormed"))))
        .check(NIMSUM);
    assertThat(
            NIMSUM.stream()
                .filter(each -> !each.getPackageName().equals("dev.nimsum.notation"))
                .flatMap(each -> each.getMethods().stream())
                .filter(method -> method.getRawReturnType().isEquivalentTo(Move.class))
                .filter(
                    method ->
                        method.getRawParameterTypes().stream()
                            .anyMatch(type -> type.isAssignableTo(CharSequence.class))))
        .as("methods from text to a move")
        .isEmpty();
  }

  /** A label without the kernel's check of a user's formula could be wrong. */
  @Test
  void onlyTheKernelAndTheSamplerEvaluate() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(LAYERS.subList(LAYERS.indexOf("sample"), LAYERS.size())))
        .should()
        .accessTargetWhere(target(owner(type(Game.class))).and(target(name("evaluate"))))
        .check(NIMSUM);
  }

  @Test
  void noPackageHasMoreThan25Files() throws IOException {
    assertThat(sources(SOURCE).stream().collect(groupingBy(Path::getParent, counting())))
        .allSatisfy(
            (folder, files) -> assertThat(files).as("files in %s", folder).isLessThanOrEqualTo(25));
  }

  private static List<Path> sources(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".java")).toList();
    }
  }

  @Test
  void staticFieldsAreConstants() {
    fields().that().areStatic().should().beFinal().check(NIMSUM);
  }

  /** {@code solve}, {@code table} and {@code Nimsum} run on these with the nimsum jar alone. */
  @Test
  void theGamesNeedNoneOfSparksLibraries() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(
                List.of(
                    "judge",
                    "protocol",
                    "sample",
                    "label",
                    "game",
                    "play",
                    "solve",
                    "notation",
                    "rules",
                    "theory",
                    "spi",
                    "error")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache..", "com.fasterxml..", "scala..")
        .check(NIMSUM);
  }

  @Test
  void theCoreKnowsNothingOfSpark() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(LAYERS.subList(LAYERS.indexOf("position"), LAYERS.size())))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.spark..", "scala..")
        .check(NIMSUM);
  }

  /** They differ between Scala 2.12 and 2.13, and the one jar runs on both. */
  @Test
  void noScalaCollections() {
    noClasses().should().dependOnClassesThat().resideInAPackage("scala.collection..").check(NIMSUM);
  }

  private static String[] packages(List<String> layers) {
    return layers.stream().map(layer -> "dev.nimsum." + layer + "..").toArray(String[]::new);
  }
}
