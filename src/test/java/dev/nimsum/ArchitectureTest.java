package dev.nimsum;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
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
          "format",
          "storage",
          "position",
          "batch",
          "sample",
          "game",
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
