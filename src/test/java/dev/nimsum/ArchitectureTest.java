package dev.nimsum;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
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
                    "label",
                    "notation",
                    "sample",
                    "game",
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
